import { describe, expect, test } from "vitest";
import { labelHistory } from "./history";
import { inRange, isValidRange } from "./range";

const alone = (project, tag) =>
  labelHistory(project, [{ tag, flagged: false, at: null, withdrawn: false }]).labels.get(tag);
const each = (tags) => tags.trim().split(/\s+/);

describe("streams", () => {
  test.each([
    ["curl/curl", "curl-8_5_0", "8.5.0"],
    ["golang/go", "go1.22rc1", "1.22.0"],
    ["openssl/openssl", "OpenSSL_1_1_1w", "1.1.1"],
    ["postgres/postgres", "REL_16_1", "16.1.0"],
    ["postgres/postgres", "REL9_6_24", "9.6.24"],
    ["openjdk/jdk", "jdk-21+35", "21.0.0"],
    ["openjdk/jdk8u", "jdk8u392-b08", "8.0.0"],
    ["php/php-src", "php-8.3.0RC1", "8.3.0"],
    ["llvm/llvm-project", "llvmorg-17.0.6", "17.0.6"],
    ["MariaDB/server", "mariadb-11.2.2", "11.2.2"],
    ["apache/arrow", "apache-arrow-14.0.0", "14.0.0"],
    ["apache/hadoop", "rel/release-3.3.6", "3.3.6"],
    ["gcc-mirror/gcc", "releases/gcc-13.2.0", "13.2.0"],
    ["sveltejs/kit", "@sveltejs/kit@2.0.0", "2.0.0"],
    ["PCRE2Project/pcre2", "pcre2-10.42", "10.42.0"],
    ["libexpat/libexpat", "R_2_5_0", "2.5.0"],
    ["unicode-org/icu", "release-74-2", "74.2.0"],
    ["FFmpeg/FFmpeg", "n6.1", "6.1.0"],
    ["mrdoob/three.js", "r160", "160.0.0"],
    ["minio/mc", "RELEASE.2024-01-05T05-04-32Z", "2024.1.5"],
    ["swiftlang/swift", "swift-DEVELOPMENT-SNAPSHOT-2024-01-08-a", "2024.1.8"],
    ["library/node", "18-alpine3.18", "18.0.0"],
  ])("%s: %s is %s of the main stream", (project, tag, numbers) => {
    expect(alone(project, tag).stream).toBe("");
    expect(inRange(project, tag, numbers)).toBe(true);
  });

  test.each([
    ["@changesets/pre@3.0.0", "@changesets/pre"],
    ["preview@1.0.0", "preview"],
    ["sdk/metric/v1.2.0", "sdk/metric"],
    ["service/s3/v1.47.0", "service/s3"],
    ["experimental/v0.3.0", "experimental"],
    ["bridge/test/v1.14.0", "bridge/test"],
    ["tokio-test-0.4.3", "tokio-test"],
    ["tiny-tokio-8_4_0", "tiny-tokio"],
    ["sha2-v0.10.8", "sha2"],
    ["sha-1-0.9.1", "sha-1"],
    ["python3.11-v1.2", "python3.11"],
    ["Azure.Core_1.36.0", "Azure.Core"],
    ["android-14.0.0_r1", "android"],
    ["3d-tiles@1.0.0", "3d-tiles"],
  ])("%s is a stable release of %s", (tag, stream) => {
    expect(alone("tokio-rs/tokio", tag)).toMatchObject({ stream, prerelease: false, rolling: false });
  });
});

describe("a tag's own words", () => {
  test.each(
    each(`0.2.0rc1 v3.13.0a1 v2.0.0.dev0 1.0.0beta v6.1.0-M1 6.0.0.CR1 v3_3_0_preview1 REL_17_BETA1 V_1_2PRE17
      v1.29.0-rc1+k3s1 v16.7.0-rc42-ee 4.14.0+beta1 rc-8_22_0-1 edge-24.1.1 pre-release-1.0 cli-nightly-1.2.0
      v1.0-SNAPSHOT v3.0.0-0 v1.2.3-acme.1 v1.2.3-2-gabcdef1 v0.0.0-anything nightly-2024-01-02 nightly-5b7e4cb`),
  )("%s is a prerelease", (tag) => {
    expect(alone("acme/widget", tag)).toMatchObject({ prerelease: true, rolling: false });
  });

  test.each(
    each(`3.4a 1.1.1m 2024a 4.1.0.Final v5.2.0.RELEASE v1.0.post1 2.4.6-p3 V_9_3_P1 v1.17.2-k3s1 v1.17.0-k3s.1
      v16.7.0-ee 4.2-stable v23.8.9.54-lts 7.1.1-21 1.2.3-1ubuntu2 2021.01.07-1 20.2-Nexus b1234 v4
      1.32.8.7639-b2452ebf-ls197 20240203-110809-5046fc22 9.4.53.v20231009 v1.0.0-premium`),
  )("%s is stable", (tag) => {
    expect(alone("acme/widget", tag)).toMatchObject({ stream: "", prerelease: false, rolling: false });
  });

  test.each(each("nightly latest stable tip continuous latest-build cli@latest 0.12.x v2-latest"))(
    "%s is rolling",
    (tag) => expect(alone("acme/widget", tag).rolling).toBe(true),
  );

  test.each(
    each(`before_urldata_rename ROOT_OF_V2_0_PARALLEL_UNSTABLE archive/1673-operatorCodification PRE_IPV6
      AFTER_KRB5_GSSAPI_MERGE test-1 issue-123 12-fix-login 3a4b5c6d master-fff0e0e sha256`),
  )("%s is no version", (tag) => {
    expect(inRange("acme/widget", tag, "*")).toBe(false);
    expect(alone("acme/widget", tag)).toMatchObject({ stream: "", rolling: false, bump: null });
  });
});

describe("ranges", () => {
  test.each([
    ["18.x", "v18.3.0-rc.1", "v19.0.0-rc.1"],
    ["18", "widget-18_0", "v180.0.0"],
    ["^1.2", "cli@1.9.0", "1.1.9"],
    [">=2 <3", "2.0.0b1", "3.0.0b1"],
    ["v1.29.x", "v1.29.0+k3s1", "v1.30.0+k3s1"],
    ["2024.x", "2024.03.10.1", "2023.12.30"],
    ["24.04", "24.04.1", "24.10"],
    ["1.x || 2.x", "2.1a", "nightly"],
  ])("%s holds %s and not %s", (range, inside, outside) => {
    expect(isValidRange(range)).toBe(true);
    expect(inRange("acme/widget", inside, range)).toBe(true);
    expect(inRange("acme/widget", outside, range)).toBe(false);
  });

  test.each(["", " ", "latest", "1.x ||", "1 foo", ">=", "1 || ".repeat(50) + "1"])(
    "%j is refused",
    (range) => {
      expect(isValidRange(range)).toBe(false);
      expect(inRange("acme/widget", "1.0.0", range)).toBe(false);
    },
  );
});
