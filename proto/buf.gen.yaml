# `npm run proto` remakes lib/grpc/gen from this folder.
version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: lib/grpc/gen
    opt: target=ts
