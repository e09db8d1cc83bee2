# The newest Python, because Bandit can read only the syntax that its host can.
FROM python:3.14-slim AS build
COPY . /source
RUN python -m venv /opt/prgate && /opt/prgate/bin/pip install --no-cache-dir '/source[app]'

FROM python:3.14-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home prgate \
    && install --directory --owner=prgate /data /cache
COPY --from=build /opt/prgate /opt/prgate
ENV PATH=/opt/prgate/bin:$PATH XDG_DATA_HOME=/data PRGATE_CACHE_DIR=/cache
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
# tini reaps the children of the scanners that a time-out kills.
ENTRYPOINT ["tini", "--", "prgate"]
CMD ["serve", "--host", "0.0.0.0"]
