FROM python:3.11-slim AS build
RUN python -m venv /opt/getaway
WORKDIR /source
# The libraries first, so that a change to Getaway alone does not install them again.
COPY requirements.txt .
RUN /opt/getaway/bin/pip install --no-cache-dir --no-deps -r requirements.txt
COPY . .
RUN /opt/getaway/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 getaway && install -d -o getaway -g getaway -m 700 /data
COPY --from=build /opt/getaway /opt/getaway
USER 10001
# With no GETAWAY_REDIS_URL, encounters are kept under /data: mount a volume there.
# With no GETAWAY_PUBLIC_URL, links have the address at which the GM opened the page.
ENV PATH=/opt/getaway/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_DATA_HOME=/data \
    GETAWAY_HOST=0.0.0.0 \
    GETAWAY_IN_CONTAINER=1 \
    GETAWAY_PORT=8000 \
    GETAWAY_NO_BROWSER=1
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.environ['GETAWAY_PORT']}/healthz\")"]
CMD ["getaway", "serve"]
