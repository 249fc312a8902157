package org.commglyph.branding;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;

/** The README and the docs, which this bundle carries, as pages for a browser. */
public final class Manual {
    private static final String FOLDER = "manual/";
    private static final List<Extension> DIALECT = List.of(TablesExtension.create(), HeadingAnchorExtension.create());
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="color-scheme" content="light dark">
            <title>Commglyph Manual</title>
            <style>
            body { font: 16px/1.5 sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
            img { max-width: 100%% }
            pre { background: #8882; padding: 0.8em; overflow: auto }
            table { border-collapse: collapse }
            td, th { border: 1px solid #8886; padding: 0.3em 0.7em; text-align: left }
            </style>
            %s</html>
            """;

    private Manual() {}

    /** Returns the first page. */
    public static Path writeTo(Path folder) throws IOException {
        Bundle bundle = FrameworkUtil.getBundle(Manual.class);
        BundleWiring contents = Objects.requireNonNull(bundle.adapt(BundleWiring.class));
        for (String name : contents.listResources(
                FOLDER, "*", BundleWiring.LISTRESOURCES_RECURSE | BundleWiring.LISTRESOURCES_LOCAL)) {
            if (!name.endsWith("/")) {
                Path file = folder.resolve(name.substring(FOLDER.length()).replaceFirst("\\.md$", ".html"));
                Files.createDirectories(file.getParent());
                try (InputStream content = bundle.getResource(name).openStream()) {
                    if (name.endsWith(".md")) {
                        Files.writeString(file, pageOf(new String(content.readAllBytes(), StandardCharsets.UTF_8)));
                    } else {
                        Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
                    }
                }
            }
        }
        return folder.resolve("README.html");
    }

    private static String pageOf(String markdown) {
        String body = HtmlRenderer.builder()
                .extensions(DIALECT)
                .build()
                .render(Parser.builder().extensions(DIALECT).build().parse(markdown));
        return PAGE.formatted(body.replaceAll("(href=\"[^\":#]*)\\.md(?=[\"#])", "$1.html"));
    }
}
