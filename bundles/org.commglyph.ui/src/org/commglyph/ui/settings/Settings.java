package org.commglyph.ui.settings;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.source.Mapping;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.osgi.service.prefs.BackingStoreException;

/**
 * The workspace's preferences. Users keep them, so their keys and their form never change: a line for each entry, of
 * URL-encoded fields with a space between two.
 */
public final class Settings {
    private static final String FOLDERS = "sourceFolders";
    private static final String MAPPINGS = "pathMappings";
    private static final String COLOURS = "colours";

    private static final String ALIASES = "aliases";
    private static final List<Path> PASSING_FOLDERS = new CopyOnWriteArrayList<>();

    private Settings() {}

    public static IEclipsePreferences node() {
        return InstanceScope.INSTANCE.getNode("org.commglyph.ui");
    }

    /** A source folder until the IDE ends. */
    public static void addPassingFolder(Path folder) {
        PASSING_FOLDERS.add(folder);
    }

    public static List<Path> passingFolders() {
        return List.copyOf(PASSING_FOLDERS);
    }

    public static List<String> folders() {
        return read(FOLDERS, 1).map(fields -> fields.get(0)).toList();
    }

    public static void setFolders(List<String> folders) {
        write(FOLDERS, folders.stream().distinct().map(List::of));
    }

    /** The first that fits decides. */
    public static List<Mapping> mappings() {
        return read(MAPPINGS, 3)
                .map(fields -> new Mapping(fields.get(0), fields.get(1), fields.get(2)))
                .toList();
    }

    public static void setMappings(List<Mapping> mappings) {
        write(MAPPINGS, mappings.stream().distinct().map(each -> List.of(each.trace(), each.recorded(), each.local())));
    }

    /** ARGB, by the name in the legend. */
    public static Map<String, Integer> colours() {
        return read(COLOURS, 2)
                .filter(fields -> fields.get(1).matches("\\p{XDigit}{6}"))
                .collect(Collectors.toMap(
                        fields -> fields.get(0),
                        fields -> 0xFF000000 | Integer.parseInt(fields.get(1), 16),
                        (first, later) -> later));
    }

    public static void setColours(Map<String, Integer> colours) {
        write(
                COLOURS,
                new TreeMap<>(colours)
                        .entrySet().stream()
                                .map(each -> List.of(each.getKey(), "%06x".formatted(each.getValue() & 0xFFFFFF))));
    }

    /** For comparisons: for a function's name, the one that it goes by. */
    public static Map<String, String> aliases() {
        return read(ALIASES, 2)
                .collect(Collectors.toMap(
                        fields -> fields.get(0), fields -> fields.get(1), (first, later) -> later, TreeMap::new));
    }

    public static void setAliases(Map<String, String> aliases) {
        write(ALIASES, new TreeMap<>(aliases).entrySet().stream().map(each -> List.of(each.getKey(), each.getValue())));
    }

    /** Skips a line that someone has spoiled. Later versions may add fields. */
    private static Stream<List<String>> read(String key, int fields) {
        return node().get(key, "")
                .lines()
                .filter(line -> !line.isEmpty() && !line.matches(".*%(?!\\p{XDigit}{2}).*"))
                .map(line -> Stream.of(line.split(" ", -1))
                        .map(field -> URLDecoder.decode(field, StandardCharsets.UTF_8))
                        .toList())
                .filter(line -> line.size() >= fields);
    }

    private static void write(String key, Stream<List<String>> entries) {
        node().put(
                        key,
                        entries.map(fields -> fields.stream()
                                        .map(field -> URLEncoder.encode(field, StandardCharsets.UTF_8))
                                        .collect(Collectors.joining(" ")))
                                .collect(Collectors.joining("\n")));
        try {
            node().flush();
        } catch (BackingStoreException e) {
            Platform.getLog(Settings.class).error("Commglyph's preferences could not be saved", e);
        }
    }
}
