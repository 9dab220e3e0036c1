# A compiler, and a Node 24 that `learn node --real` can put on your loop.
# These commands have been run on Debian 12. The container itself has not.
FROM debian:12

RUN apt-get update && apt-get install -y --no-install-recommends \
      build-essential bzip2 ca-certificates cmake curl gdb git ninja-build

# conda-forge's Node links libuv as a shared library. Debian's does too, but is
# older than the Node that the book models.
RUN platform=linux-$(uname -m | sed s/x86_64/64/) && mkdir -p /opt/mamba && \
    curl -fsSL "https://conda.anaconda.org/conda-forge/$platform/micromamba-2.9.0-0.tar.bz2" | \
      tar -xj -C /opt/mamba bin/micromamba && \
    /opt/mamba/bin/micromamba create -y -q -p /opt/node -c conda-forge nodejs=24

ENV PATH=/opt/node/bin:$PATH
