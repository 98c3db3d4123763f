#!/usr/bin/env bash
# The recipes for many machines give the frames of one run, byte for byte, also when a piece is killed and run again.
set -euo pipefail

wick=$1
examples=$2/examples
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir bin whole parallel slurm edited

# Notes each range, and dies in the middle of 5:11 the first time.
cat >bin/wick <<'END'
#!/usr/bin/env bash
echo "$7" >>../ranges
if [[ $7 == 5:11 ]] && mkdir ../killed 2>/dev/null; then
    "$WICK" "${@:1:6}" 5:7 "${@:8}"
    kill -KILL $$
fi
exec "$WICK" "$@"
END
chmod +x bin/wick
export WICK=$wick PATH=$folder/bin:$PATH PARALLEL_HOME=$folder/bin
unset PARALLEL

# With no camera, the pieces must also agree on the crop.
echo '{"wick": 1, "layers": [{"type": "particles", "rate": 99, "spread": 60, "speed": 2}]}' >'my {} effect.json'
run=('../my {} effect.json' --size 48x32 --background transparent -o $'-a "b" \'c\' 100% {1} $x;\n火_%04d.png')

cd whole
"$wick" render --frames 22 "${run[@]}"
frames=(./*)
((${#frames[@]} == 22))

cd ../parallel
if "$examples/render-parallel.sh" 22 4 "${run[@]}"; then
    echo "The killed piece was not reported" >&2
    exit 1
fi
"$examples/render-parallel.sh" 22 4 "${run[@]}"
diff -r . ../whole
diff <(sort -n ../ranges) <(printf '%s\n' 0:5 5:11 5:11 11:16 16:22)

# Pieces of the effect as it was before an edit are not kept.
cd ../edited
rmdir ../killed
sed 's/"rate": 99/"rate": 9/' "${run[0]}" >../edited.json
if "$examples/render-parallel.sh" 22 4 ../edited.json "${run[@]:1}"; then
    echo "The killed piece was not reported" >&2
    exit 1
fi
cp "${run[0]}" ../edited.json
"$examples/render-parallel.sh" 22 4 ../edited.json "${run[@]:1}"
diff -r -x '*.joblog' . ../whole

# As Slurm starts the tasks of an array.
cd ../slurm
for task in 2 0 1; do
    SLURM_ARRAY_TASK_ID=$task "$examples/render-slurm.sh" 22 3 "${run[@]}"
done
diff -r . ../whole
