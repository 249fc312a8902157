package org.commglyph.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Folder", cache.folder().toString());
        facts.put("Files", Words.count(entries.size()));
        facts.put(
                "Size",
                Words.bytes(entries.stream().mapToLong(Cache.Entry::bytes).sum()));
        facts.put("Limit", Words.bytes(stores().limit()));
        TextTable.printFacts(facts, out());
    }
}
