// Parses the URL: /gm/{id}#token, /play/..., /watch/... or /overlay/{id}?parts=a,b#token.
const [, page = "", id = ""] = location.pathname.split("/");

export const address = {
  page,
  id,
  token: location.hash.slice(1),
  parts: new URLSearchParams(location.search).get("parts"),
};
