FROM python:3.13-slim

# Fonts and text shaping, for names in other scripts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -rf /source \
    && useradd --system poltroon \
    && install -d -o poltroon /data

USER poltroon
WORKDIR /data
VOLUME /data
ENV POLTROON_DB=/data/poltroon.db POLTROON_SERVICE=1
ENTRYPOINT ["poltroon"]
CMD ["run"]
