# shellcheck shell=bash disable=SC2154
# Part of ./dev: the Python and C# packages.

python=$PWD/build/python/bin/python

# The environment is kept off PATH, or CMake would take its libraries for the system's.
need_python() {
  need_conda build/python python=3.12 pip nanobind=2.12 scikit-build-core numpy pygame \
    matplotlib-base pytest mypy=1.20 ruff=0.16
}

need_dotnet() {
  need_conda build/dotnet dotnet-sdk=10
  export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false # no server outlives the command
  export PATH=$DOTNET_ROOT:$PATH
}

# Sets `outside` to a folder outside the checkout, which goes when ./dev ends.
need_outside_folder() {
  [[ -z ${outside:-} ]] || return 0
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
}

pip_offline() {
  CMAKE_BUILD_PARALLEL_LEVEL=$cores "$python" -m pip --quiet --disable-pip-version-check "$1" \
    --no-index --no-deps --no-build-isolation -C cmake.define.MOTE_WERROR=ON "${@:2}"
}

# Sets `wheel` to the file that it makes.
package_python() {
  need "${build_packages[@]}"
  need_python
  rm -f build/mote_particles-*.whl
  pip_offline wheel --wheel-dir build .
  wheel=$(echo "$PWD"/build/mote_particles-*.whl)
  echo "The package is in $wheel"
}

# install_python NAME SOURCE installs into a folder of that name outside the checkout.
install_python() {
  need_outside_folder
  rm -rf "${outside:?}/$1"
  pip_offline install --root-user-action=ignore --target "$outside/$1" "$2"
}

# run_pytest NAME ARGUMENT...
run_pytest() {
  MOTE=$(realpath "$reference") PYTHONPATH=$outside/$1 PYTHONDONTWRITEBYTECODE=1 \
    "$python" -m pytest -q -p no:cacheprovider bindings/python/tests "${@:2}"
}

test_python() {
  need git
  need_reference
  package_python
  install_python wheel "$wheel"
  run_pytest wheel
  PYTHONPATH=$outside/wheel "$python" tests/compat/0.2/client.py
  install_python git "git+file://$PWD" # this takes the last commit, and builds it again
  run_pytest git -k hashes
}

# pack_nuget linux|both. For Linux it takes the core alone, which needs no library of files.
pack_nuget() {
  need_dotnet
  build shared-core mote_libc
  local native=$PWD/build/csharp/native linux highway
  linux=$native/runtimes/linux-x64/native
  rm -rf "$native" build/Mote.Particles.*.nupkg
  mkdir -p "$linux" "$native/licences"
  strip -o "$linux/libmote-c.so" build-shared-core/libmote-c.so
  highway=$(ldd build-shared-core/libmote-c.so | awk '/libhwy/ { print $3 }')
  cp "$highway" "$linux"
  cp /usr/share/doc/libhwy-dev/copyright "$native/licences/highway.txt"
  cp /usr/share/common-licenses/Apache-2.0 "$native/licences/Apache-2.0.txt"
  if [[ $1 == both ]]; then
    build_windows_dll
    install -D build/windows-dll/mote-c.dll "$native/runtimes/win-x64/native/mote-c.dll"
    cp build/windows-dll/licences/* "$native/licences"
  fi

  dotnet pack bindings/csharp/Mote --artifacts-path build/csharp --output build --verbosity quiet \
    -p:Version="$(project_version)" -p:NativeFolder="$native"
  echo "The package is in $(echo "$PWD"/build/Mote.Particles.*.nupkg)"
}

package_csharp() { pack_nuget both; }

# build_with_nuget PROJECT copies a project outside the checkout, and builds it against the package
# into $outside/out.
build_with_nuget() {
  need_outside_folder
  mkdir -p "$outside/$1"
  cp "$1"/*.cs* "$outside/$1"
  NUGET_PACKAGES=$outside/packages dotnet build "$outside/$1" --configuration Release \
    --source "$PWD/build" --output "$outside/out" --verbosity quiet -p:NuGetAudit=false
}

test_csharp() {
  need libsdl2-2.0-0 libgl1 libgl1-mesa-dri xvfb xauth imagemagick
  need_reference
  pack_nuget linux
  build_with_nuget bindings/csharp/Tests
  "$outside/out/Tests" "$(realpath "$reference")" "$outside"
  if ldd "$outside"/out/runtimes/linux-x64/native/libmote-c.so | grep -v "$outside" |
    grep -E 'hwy|png|icu|toml|not found'; then
    echo "csharp: the package needs the libraries above" >&2
    exit 1
  fi

  build_with_nuget tests/compat/0.2/csharp
  "$outside/out/Client" tests/compat/0.2

  build_with_nuget examples/csharp
  "$reference" compile examples/effects/sparks.toml -o "$outside/sparks.motefx"
  LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a timeout 60 "$outside/out/Sparks" "$outside/sparks.motefx" \
    --demo 172 build/csharp/example.bmp | grep '^[1-9][0-9]* finished$'
  # The last sparks are a fifth of a second old.
  convert build/csharp/example.bmp -alpha off -crop 200x200+460+160 -fuzz 25% -fill black \
    +opaque '#ffb040' -fuzz 0 -fill white +opaque black -format '%[fx:round(mean*w*h)]' info: |
    awk '{ print "csharp: the example has " $1 " pixels of sparks"; exit $1 < 200 }'
}

bench_bindings() {
  build check mote_bench_frame mote_cli
  package_python
  install_python wheel "$wheel"
  pack_nuget linux
  build_with_nuget bench/bindings/csharp
  build/bin/mote compile bench/bindings/fountain.toml -o "$outside/fountain.motefx"
  PYTHONPATH=$outside/wheel bench/bindings/compare.sh "$outside/fountain.motefx" \
    build/bin/mote_bench_frame "$python" "$outside/out/Frame"
}

python_folders=(bindings/python examples/python bench/bindings tests/compat)
csharp_programs=(bindings/csharp/Tests examples/csharp bench/bindings/csharp tests/compat)

# format_bindings [check]
format_bindings() {
  need_python
  need_dotnet
  "$python" -m ruff format --quiet ${1:+--diff} "${python_folders[@]}"
  # These need the package to compile, so only their layout is checked. From the checkout's root,
  # dotnet would follow wine's links in the build folders through the whole file system.
  local folder
  for folder in "${csharp_programs[@]}"; do
    dotnet format whitespace "$folder" --folder ${1:+--verify-no-changes}
  done
  ArtifactsPath=$PWD/build/csharp dotnet format bindings/csharp/Mote ${1:+--verify-no-changes}
}

lint_bindings() {
  format_bindings check
  "$python" -m ruff check --quiet "${python_folders[@]}"
  "$python" -m mypy --no-error-summary
  dotnet build bindings/csharp/Mote --artifacts-path build/csharp --verbosity quiet
  local sources=(bindings/python/src/*.cpp)
  local others=("${sources[@]:1}")
  "$CLANG_TIDY" --quiet --checks='-clang-analyzer-*' "${sources[0]}" -- -std=c++20 -Iinclude \
    -Wall -Wextra -Wconversion -Werror -Wno-deprecated-declarations \
    "${others[@]/#/-include}" \
    -isystem "$("$python" -m nanobind --include_dir)" -isystem build/python/include/python3.12
}
