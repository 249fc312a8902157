package org.commglyph.formats.otf1;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.builder.DamageLog;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/**
 * A line of OTF: keywords in capitals, each followed by a number in small hexadecimal digits, a list of them, or a
 * quoted text. The first keyword is the record's kind. Long keywords are turned into their short forms.
 */
final class Otf1Record {
    private static final Map<String, String> SHORT_FORMS = pairs("""
            ENTER E LEAVE L SEND S RECEIVE R COUNTER CNT COLLOP COP COLLOPBEGIN COPB TRMAPUT T URMAPUTRE U GRMAGET G
            LEN L TAG T COMM C SCL X ROOT RT SENT S VALUE V NAME NM PARENT PT FILE F LINE LN MEMBERS M UNIT U
            PROPERTIES P PROCESS P DEFTIMERRESOLUTION DTR DEFPROCESS DP DEFPROCESSGROUP DPG DEFFUNCTION DF DEFSCL DS
            DEFSCLFILE DSF DEFCOUNTER DCNT DEFCREATOR DCR""");

    /** Handles a record, and returns whether it could be read. */
    interface Handler {
        boolean handle(Otf1Record record) throws TraceException;
    }

    private final List<String> keys = new ArrayList<>();
    private final LongArrayList numbers = new LongArrayList();
    private final List<String> texts = new ArrayList<>();
    private final IntArrayList listLengths = new IntArrayList();

    private static Map<String, String> pairs(String words) {
        String[] each = words.split("\\s");
        return IntStream.range(0, each.length / 2)
                .boxed()
                .collect(Collectors.toUnmodifiableMap(pair -> each[2 * pair], pair -> each[2 * pair + 1]));
    }

    static void read(Path file, DamageLog damage, Progress progress, Handler handler) throws IOException {
        Otf1Record record = new Otf1Record();
        try (Lines lines = new Lines(file, progress)) {
            damage.follow(lines::position);
            boolean understood = true;
            boolean isWhole = false;
            long time = -1;
            boolean repeatsTime = false;
            while (lines.next()) {
                boolean isCut = lines.isUnterminated() && lines.isBroken();
                understood = !isCut
                        && record.parse(lines.bytes(), lines.start(), lines.end())
                        && (record.keys.isEmpty() || handler.handle(record));
                if (!understood && !lines.isUnterminated()) {
                    damage.add(Damage.Kind.UNREADABLE_RECORD);
                }
                if (!record.keys.isEmpty()) {
                    // A time and a process are written for a record that follows. Newer versions repeat the last ones
                    // at the end.
                    isWhole = record.kind().equals("*")
                            ? repeatsTime && !lines.isUnterminated()
                            : !record.kind().isEmpty();
                    repeatsTime = record.kind().isEmpty() && record.id() == time;
                    time = record.kind().isEmpty() ? record.id() : time;
                }
            }
            // OTF never finishes its zlib streams, so that alone is no sign of a cut.
            if (!isWhole && !file.toString().matches(".*\\.def(\\.z)?") || lines.isUnterminated() && !understood) {
                damage.add(Damage.Kind.CUT_SHORT);
            } else if (lines.isUnterminated()) {
                damage.add(Damage.Kind.UNTERMINATED_LINE);
            }
        }
    }

    private boolean parse(byte[] bytes, int from, int to) {
        keys.clear();
        numbers.clear();
        texts.clear();
        listLengths.clear();
        for (int at = skipBlanks(bytes, from, to); at < to && bytes[at] != '#'; at = skipBlanks(bytes, at, to)) {
            int start = at;
            while (at < to && (bytes[at] >= 'A' && bytes[at] <= 'Z' || bytes[at] == '*')) {
                at++;
            }
            String key = new String(bytes, start, at - start, StandardCharsets.ISO_8859_1);
            keys.add(key.length() > 2 ? SHORT_FORMS.getOrDefault(key, key) : key);
            at = parseValue(bytes, skipBlanks(bytes, at, to), to);
            if (at == start) {
                // Versions and comments have a syntax of their own, and we use neither.
                return keys.get(0).matches("D.*|K|KEY");
            }
        }
        return true;
    }

    private int parseValue(byte[] bytes, int from, int to) {
        int at = from;
        if (at < to && bytes[at] == '"') {
            do {
                at++;
            } while (at < to && bytes[at] != '"');
            texts.add(Texts.name(bytes, from + 1, at));
            numbers.add(0);
            listLengths.add(0);
            return at + 1;
        }
        long number = 0;
        int commas = 0;
        for (;
                at < to
                        && (bytes[at] == ','
                                || bytes[at] >= '0' && bytes[at] <= '9'
                                || bytes[at] >= 'a' && bytes[at] <= 'f');
                at++) {
            commas += bytes[at] == ',' ? 1 : 0;
            number = bytes[at] == ',' ? 0 : number << 4 | Character.digit(bytes[at], 16);
        }
        texts.add("");
        numbers.add(number);
        listLengths.add(at == from ? 0 : bytes[at - 1] == ',' ? commas : commas + 1);
        return at;
    }

    private static int skipBlanks(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    /** The first keyword; empty for a line that sets the time. */
    String kind() {
        return keys.get(0);
    }

    int fields() {
        return keys.size();
    }

    /** The number after the first keyword, or 0. */
    long id() {
        return numbers.getLong(0);
    }

    boolean has(String key) {
        return keys.lastIndexOf(key) > 0;
    }

    /** The number after a later keyword, or 0. */
    long number(String key) {
        return has(key) ? numbers.getLong(keys.lastIndexOf(key)) : 0;
    }

    String text(String key) {
        return keys.contains(key) ? texts.get(keys.lastIndexOf(key)) : "";
    }

    int listLength(String key) {
        return has(key) ? listLengths.getInt(keys.lastIndexOf(key)) : 0;
    }
}
