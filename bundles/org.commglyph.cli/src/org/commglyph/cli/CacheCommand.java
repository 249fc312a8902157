package org.commglyph.cli;

import java.io.IOException;
import java.util.List;
import org.commglyph.formats.Cache;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "cache", description = "Shows or clears the stores that make a second open quick.")
final class CacheCommand extends Subcommand {
    @Option(names = "--clear", description = "Delete all stores, and what killed runs left. No trace is touched.")
    private boolean clear;

    @Override
    void run() throws IOException {
        Cache cache = new Cache(stores().folder());
        if (clear) {
            cache.clear();
        }
        List<Cache.Entry> entries = cache.entries();
        new TextTable("ll")
                .row("Folder", cache.folder().toString())
                .row("Files", Words.count(entries.size()))
                .row(
                        "Size",
                        Words.bytes(
                                entries.stream().mapToLong(Cache.Entry::bytes).sum()))
                .row("Limit", Words.bytes(stores().limit()))
                .print(out());
    }
}
