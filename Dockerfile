FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY ilps ilps
RUN pip install --no-cache-dir -c constraints.txt .

RUN useradd --create-home --uid 10001 ilps && install -d -o ilps /data
USER ilps
WORKDIR /data
ENV ILPS_HOME=/data
VOLUME /data
# Compiles the decoders, so that no container has to.
RUN python -c "import ilps; ilps.load().parse(['a/NOUN b/VERB'] * 1000)"

EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["ilps", "serve", "--host", "0.0.0.0", "--port", "8000"]
