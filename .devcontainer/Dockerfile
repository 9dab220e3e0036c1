# A compiler, and a Node 24 that `learn node --real` can put on your loop.
# The install commands have been run on Debian 12. The container itself has not.
FROM debian:12

RUN apt-get update && apt-get install -y --no-install-recommends \
      build-essential ca-certificates cmake curl gdb git ninja-build

# conda-forge's Node links libuv as a shared library. Debian's does too, but is
# older than the Node that the book models.
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
RUN micromamba create -y -q -p /opt/node -c conda-forge nodejs=24

ENV PATH=/opt/node/bin:$PATH
