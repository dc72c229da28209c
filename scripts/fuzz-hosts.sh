#!/bin/bash
# Runs one campaign on each host with GNU parallel, and merges what comes back into OUT.
# A host is an ssh login with gridtrial installed, or ":" for this machine; one may repeat.
# The options go to `gridtrial fuzz`. Each --with file is sent along, without its local headers.
set -euo pipefail
shopt -s nullglob

if (($# < 2)) || [[ $1 == -* || $2 == -* ]]; then
    echo "Usage: fuzz-hosts.sh OUT HOST[,HOST...] [OPTION...]" >&2
    exit 2
fi
out=$1
IFS=, read -ra hosts <<<"$2"
shift 2
gridtrial=${GRIDTRIAL:-gridtrial}
[[ $gridtrial != */* ]] || gridtrial=$(realpath "$gridtrial")

mkdir -p "$out/hosts"
round=$(mktemp -d "$out/hosts/$(date +%Y%m%d-%H%M%S)-XXXX")
mkdir "$round/with"
words=() previous=
for word in "$@"; do
    [[ $word != --with=* ]] || { words+=(--with) previous=--with word=${word#--with=}; }
    if [[ $previous == --with ]]; then
        cp -- "$word" "$round/with/${#words[@]}.c" || exit 2
        word=with/${#words[@]}.c
    fi
    words+=("$word") previous=$word
done

# The command and the files travel in the environment, where parallel replaces no {}.
# A worker sends its folder back as a tar stream.
FUZZ_COMMAND=$(printf '%q ' "$gridtrial" fuzz "${words[@]}")
FUZZ_FILES=$(tar -czC "$round" with | base64 -w0)
export FUZZ_COMMAND FUZZ_FILES
# shellcheck disable=SC2016 # for the host's shell
worker=': {}; d=$(mktemp -d) && cd "$d" && echo "$FUZZ_FILES" | base64 -d | tar -xz || exit 1
bash -c "$FUZZ_COMMAND --out out" >log 2>&1; status=$?
[ $status -le 1 ] || cat log >&2
tar -cC out .; cd /; rm -rf "$d"; exit $((status > 1))'

# parallel takes a login that repeats as one, so each says how many jobs it runs: 2/: for ":,:".
logins=$(printf '%s\n' "${hosts[@]}" | sort | uniq -c | sed -E 's|^ *([0-9]+) |\1/|' | paste -sd,)

failed=0
parallel --will-cite --sshlogin "$logins" --env FUZZ_COMMAND \
    --env FUZZ_FILES --files --tmpdir "$round" "$worker" ::: "${!hosts[@]}" >/dev/null || failed=$?

number=0
for archive in "$round"/*.par; do
    folder=$round/$((++number))
    mkdir "$folder"
    tar -xC "$folder" <"$archive" || true
    rm "$archive"
    for part in "$folder"/{corpus,suspects}; do
        [[ ! -d $part ]] || cp -R "$part" "$out"
    done
done

# Resuming confirms the hosts' findings here, and measures the merged corpus.
"$gridtrial" fuzz "$@" --time "${MERGE_SECONDS:-10}" --out "$out"
if ((failed)); then
    echo "$failed of ${#hosts[@]} hosts could not run their campaign" >&2
    exit 3
fi
