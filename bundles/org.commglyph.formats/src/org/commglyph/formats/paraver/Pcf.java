package org.commglyph.formats.paraver;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.commglyph.builder.DamageLog;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.work.Progress;

/** The names that a .pcf gives to states, event types and their values. */
final class Pcf {
    private enum Section {
        OTHER,
        STATES,
        TYPES,
        VALUES
    }

    private final Map<Long, String> states = new HashMap<>();
    private final Map<Long, String> types = new HashMap<>();
    /** The types of one block share their values. */
    private final Map<Long, Map<Long, String>> values = new HashMap<>();

    private Map<Long, String> block = new HashMap<>();
    private Section section = Section.OTHER;

    static Pcf read(Optional<Path> file, DamageLog damage) throws IOException {
        Pcf labels = new Pcf();
        if (file.isPresent()) {
            try (Lines lines = new Lines(file.get(), Progress.NONE)) {
                while (lines.next()) {
                    if (!labels.read(Texts.name(lines.bytes(), lines.start(), lines.end())
                            .strip())) {
                        damage.add(Damage.Kind.UNREADABLE_RECORD, lines::position);
                    }
                }
            }
        }
        return labels;
    }

    /** The names under a level of a .row: "THREAD" or "NODE". */
    static List<String> rowNames(Optional<Path> file, String level) throws IOException {
        List<String> names = new ArrayList<>();
        if (file.isPresent()) {
            try (Lines lines = new Lines(file.get(), Progress.NONE)) {
                for (boolean inside = false; lines.next(); ) {
                    String line = Texts.name(lines.bytes(), lines.start(), lines.end())
                            .strip();
                    if (line.matches("(?i)LEVEL\\s.*")) {
                        inside = line.matches("(?i)LEVEL\\s+" + level + "\\b.*");
                    } else if (inside && !line.isEmpty()) {
                        names.add(line);
                    }
                }
            }
        }
        return names;
    }

    /** Returns whether the line could be read. */
    private boolean read(String line) {
        if (line.matches("[A-Za-z_]+")) {
            section = switch (line.toUpperCase(Locale.ROOT)) {
                case "STATES" -> Section.STATES;
                case "EVENT_TYPE" -> Section.TYPES;
                case "VALUES" -> Section.VALUES;
                default -> Section.OTHER;
            };
            block = section == Section.TYPES ? new HashMap<>() : block;
            return true;
        }
        if (section == Section.OTHER || line.isEmpty() || line.matches("(?i)#.*|PRECISION\\b.*")) {
            return true;
        }
        int idAt = section == Section.TYPES ? 1 : 0;
        String[] words = line.split("\\s+", idAt + 2);
        if (words.length <= idAt || !words[idAt].matches("-?\\d{1,20}")) {
            return false;
        }
        long id = new BigInteger(words[idAt]).longValue();
        (section == Section.STATES ? states : section == Section.TYPES ? types : block)
                .put(id, words.length > idAt + 1 ? words[idAt + 1] : "");
        if (section == Section.TYPES) {
            values.put(id, block);
        }
        return true;
    }

    Optional<String> state(long state) {
        return Optional.ofNullable(states.get(state)).filter(name -> !name.isEmpty());
    }

    String type(long type) {
        return types.getOrDefault(type, "event " + type);
    }

    Optional<String> value(long type, long value) {
        return Optional.ofNullable(values.getOrDefault(type, Map.of()).get(value))
                .filter(name -> !name.isEmpty());
    }

    boolean namesValuesOf(long type) {
        return !values.getOrDefault(type, Map.of()).isEmpty();
    }
}
