export const WHAT_CAN_BE_FOLLOWED =
  "From GitHub, GitLab, Gitea, npm, PyPI, crates.io, Go, Maven Central, RubyGems, NuGet or an image registry.";
