# shellcheck shell=bash
# Lays out what Maven has built as users get it. Expects $root.

version=$(sed -n 's/^Bundle-Version: \(.*\)\.qualifier/\1/p' "${root:?}/bundles/org.commglyph.trace/META-INF/MANIFEST.MF")
dist=$root/target/dist
built_ide=$root/releng/product/target/products/org.commglyph.product/linux/gtk/x86_64

# lay_out_command FOLDER
lay_out_command() {
  mkdir -p "$1/bin"
  cp "$root/releng/launcher/commglyph" "$1/bin"
  cp -R "$root"/{releng/command/target/lib,examples,docs,README.md,CHANGELOG.md,LICENSE,NOTICE.md} "$1"
  cp "$root/releng/launcher/archive-classes" "$1/lib"
}

# The update site as a folder and a zip, the command's archive and the product's, all in $dist.
lay_out_release() {
  local name=commglyph-$version
  rm -rf "$dist"
  mkdir -p "$dist"
  cp -R "$root/releng/site/target/repository" "$dist/site"
  cp "$root"/{LICENSE,NOTICE.md} "$dist/site"
  jar --create --no-manifest --file "$dist/$name-site.zip" -C "$dist/site" .
  lay_out_command "$dist/$name"
  pack "$name" "$name-command.tar.gz"
  cp -R "$built_ide" "$dist/$name/ide"
  cp "$root/bundles/org.commglyph.branding/icons/commglyph.svg" "$dist/$name"
  pack "$name" "$name-linux-x86_64.tar.gz"
  rm -rf "${dist:?}/$name"
}

pack() { tar --create --gzip --owner=0 --group=0 --numeric-owner --mode=go=u-w --file "$dist/$2" -C "$dist" "$1"; }
