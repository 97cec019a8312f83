// Drops the second click of a double click if the first one has put another control under the
// pointer, such as the next row's bin or a dialog's "Delete for good".

/** @type {Element | null} */
let firstClicked = null;

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    if (event.detail <= 1) firstClicked = control;
    else if (control && control !== firstClicked) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
