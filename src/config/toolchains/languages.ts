// Every toolchain that Hekate knows, one entry each. Node and Python, which have more cases, have files of their own.

import { NODE } from "./node.ts";
import { PYTHON } from "./python.ts";
import type { Toolchain } from "./types.ts";
import { lints, tests } from "./types.ts";
import { isUnfitForCheck } from "./unsafe.ts";

const always = () => true;

export const TOOLCHAINS: Toolchain[] = [
  NODE,
  {
    name: "Deno",
    markers: "deno.{json,jsonc}",
    reads: ["deno.json", "deno.jsonc"],
    tools: /\bdeno\b/,
    linters: /^deno (?:lint|check|fmt .*--check|task (?:lint|check)\S*)/,
    isCoveredByParent: always,
    commands({ find, text }) {
      // Beside package.json, it often only publishes a Node package to JSR.
      if (find("package.json")) return { steps: [] };
      const task = /"test"\s*:\s*"(.*)"/.exec(text("deno.json") + text("deno.jsonc"))?.[1];
      const test =
        task && !isUnfitForCheck(task) ? "deno task test" : find("**/{*[._],}test.{ts,tsx,js,mjs}") && "deno test -A";
      return { steps: [...lints("deno lint"), ...tests(test)] };
    },
  },
  {
    name: "Cargo",
    markers: "Cargo.toml",
    reads: ["Cargo.toml"],
    tools: /\bcargo\b/,
    linters: /^cargo (?:clippy|fmt)\b/,
    isCoveredByParent: ({ text }, parent) =>
      /^\[workspace\b/m.test(parent.text("Cargo.toml")) && !/^\[workspace\b/m.test(text("Cargo.toml")),
    commands: ({ text, ciMentions }) => ({
      setup: "cargo fetch",
      steps: [
        ...lints(
          ciMentions("cargo fmt") && "cargo fmt --all --check",
          ciMentions("cargo clippy") && "cargo clippy --workspace --all-targets -- -D warnings",
        ),
        // With a package at the top, plain `cargo test` runs no member's tests.
        ...tests(/^\[workspace\b/m.test(text("Cargo.toml")) ? "cargo test --workspace" : "cargo test"),
      ],
      basic: { setup: "cargo fetch", test: "cargo test" },
      lock: { path: "Cargo.lock", run: "cargo update --workspace" },
    }),
  },
  {
    name: "Go",
    markers: "go.mod",
    tools: /\b(?:go|GO\)?|gotestsum) /,
    linters: /^(?:go vet|staticcheck|golangci-lint run)\b/,
    commands: () => ({
      setup: "go mod download",
      steps: tests("go test ./..."),
      basic: { setup: "go mod download", test: "go test ./..." },
      lock: { path: "go.sum", run: "go mod tidy" },
    }),
  },
  PYTHON,
  {
    name: "Maven",
    markers: "pom.xml",
    tools: /\bmvnw?\b/,
    isCoveredByParent: always,
    commands: ({ find }) => ({ steps: tests(`${find("mvnw") ? "./mvnw" : "mvn"} -B verify`) }),
  },
  {
    name: "Gradle",
    markers: "{build,settings}.gradle{,.kts}",
    tools: /\bgradlew?\b/,
    isCoveredByParent: always,
    commands: ({ find }) => ({ steps: tests(!find("pom.xml") && `${find("gradlew") ? "./gradlew" : "gradle"} check`) }),
  },
  {
    name: ".NET",
    markers: "*.{sln,slnx,csproj,fsproj}",
    tools: /\bdotnet\b/,
    linters: /^dotnet format\b/,
    isCoveredByParent: always,
    commands: () => ({ setup: "dotnet restore", steps: tests("dotnet test") }),
  },
  {
    name: "Ruby",
    markers: "Gemfile",
    reads: ["Rakefile"],
    tools: /\b(?:bundle|rake|rspec)\b/,
    linters: /^(?:bundle exec|bin\/) ?(?:rubocop|standardrb|rake (?:rubocop|standard))\b/,
    commands: ({ find, text }) => ({
      setup: "bundle install",
      steps: [
        ...lints(find(".rubocop.yml") && "bundle exec rubocop", find(".standard.yml") && "bundle exec standardrb"),
        ...tests(
          (find("{.rspec,spec/**/*_spec.rb}") && "bundle exec rspec") ||
            (find("bin/rails") && "bin/rails test") ||
            (/test/i.test(text("Rakefile")) && "bundle exec rake test"),
        ),
      ],
      lock: { path: "Gemfile.lock", run: "bundle lock" },
    }),
  },
  {
    name: "PHP",
    markers: "composer.json",
    tools: /\b(?:composer|phpunit|php)\b/,
    linters: /^(?:\.\/)?vendor\/bin\/(?:phpstan|psalm|phpcs|pint|php-cs-fixer)\b/,
    isCoveredByParent: (_folder, { find }) => find("phpunit{,.dist}.xml{,.dist}") !== undefined,
    commands: ({ find }) => ({
      setup: "composer install --no-interaction",
      steps: [
        ...lints(find("phpstan{,.dist}.neon{,.dist}") && "vendor/bin/phpstan analyse"),
        ...tests(
          (find("artisan") && "php artisan test") ||
            (find("tests/Pest.php") && "vendor/bin/pest") ||
            (find("phpunit{,.dist}.xml{,.dist}") && "vendor/bin/phpunit"),
        ),
      ],
    }),
  },
  {
    name: "Elixir",
    markers: "mix.exs",
    reads: ["mix.exs"],
    tools: /\bmix\b/,
    linters: /^mix (?:format|credo|compile)\b/,
    isCoveredByParent: (_folder, { text }) => text("mix.exs").includes("apps_path"),
    commands: () => ({
      setup: "mix deps.get",
      steps: tests("mix test"),
      lock: { path: "mix.lock", run: "mix deps.get" },
    }),
  },
  {
    name: "CMake",
    markers: "CMakeLists.txt",
    reads: ["CMakeLists.txt"],
    tools: /\b(?:cmake|ctest)\b/,
    isCoveredByParent: always,
    commands: ({ text }) => ({
      setup: "cmake -B build",
      steps: /enable_testing|include ?\( ?CTest|add_subdirectory ?\( ?tests?\b/i.test(text("CMakeLists.txt"))
        ? tests("cmake --build build && ctest --test-dir build")
        : lints("cmake --build build"),
    }),
  },
];
