#!/bin/sh
# Stands in for GHC under cabal. It appends the lines of $DICTLAB_FLAGS_FILE to each --make call inside
# $DICTLAB_ROOT, so they override the package's own flags and dependencies are not rebuilt.
is_make=false
for argument; do
  case $argument in
    --make) is_make=true ;;
    @*) grep -qxe --make "${argument#@}" && is_make=true ;;
  esac
done
case $is_make:$(pwd -P)/ in
  true:"$DICTLAB_ROOT"/*)
    while IFS= read -r flag; do set -- "$@" "$flag"; done <"$DICTLAB_FLAGS_FILE"
    ;;
esac
exec "$DICTLAB_GHC" "$@"
