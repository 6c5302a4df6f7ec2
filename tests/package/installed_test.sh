#!/usr/bin/env bash
# Installs the build into a scratch folder, and uses it from there: the program, its completion and manual page,
# and, as a project of its own, the example and the headers of docs/library.md and the example of release 0.1.
set -euo pipefail
source_dir=$1 build_dir=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
expect() { grep -qF -- "$1" || { echo "missing: $1" >&2; exit 1; }; }

cmake --install "$build_dir" --prefix "$scratch/usr" >/dev/null
pigscope=$scratch/usr/bin/pigscope
sample=usr/share/pigscope/samples/scripts/join-streams.pig
"$pigscope" run $sample --compare >rows.txt
expect "Same rows" <rows.txt
"$pigscope" export $sample -o plan.svg
expect "Join package" <plan.svg

source usr/share/bash-completion/completions/pigscope
COMP_WORDS=(pigscope run --comp) COMP_CWORD=2
_pigscope "$pigscope" --comp run
expect --compare <<<"${COMPREPLY[*]}"
COMP_WORDS=(pigscope "") COMP_CWORD=1
_pigscope "$pigscope" "" pigscope
((${#COMPREPLY[@]} > 4))
for command in "${COMPREPLY[@]}"; do
    expect " ${command//-/\\-} \"" <usr/share/man/man1/pigscope.1
    expect "pigscope $command" <"$source_dir/docs/command-line.md"
    for option in $("$pigscope" "$command" --help | grep -oE -- '^  (-., )?--[a-z_-]+' | grep -oE -- '--.*'); do
        expect "$option" <"$source_dir/docs/command-line.md"
    done
done

block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source_dir/docs/library.md"; }
mkdir example
block cmake >example/CMakeLists.txt
block cpp >example/main.cpp
cp "$source_dir/tests/package/release-0.1-example.cxx" example/release.cpp
mkdir example/headers
for header in $(grep -oE 'core/[a-z_/]+\.h' "$source_dir/docs/library.md" | sort -u); do
    echo "#include <$header>" >"example/headers/${header//\//_}.cpp"
done
cat >>example/CMakeLists.txt <<'CMAKE'
add_executable(release release.cpp)
target_link_libraries(release Pigscope::core)
file(GLOB headers headers/*.cpp)
add_library(headers OBJECT ${headers})
target_link_libraries(headers Pigscope::core)
CMAKE
cmake -S example -B example/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/usr;${3:-}" >/dev/null
cmake --build example/build
diff <(example/build/example) <(block text)
example/build/release | expect "keeps its vertex"
