package org.commglyph.cli;

import java.util.ArrayList;
import java.util.List;
import org.commglyph.display.table.Listing;
import org.commglyph.report.text.DelayListings;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.text.Words;

/** A {@link Synopsis} in text that fits a terminal, whatever the program. */
final class Screen {
    static final int LINES = 40;
    static final int COLUMNS = 120;

    /** A finding's further lines are indented by so much. */
    private static final int INDENT = 3;

    private Screen() {}

    static List<String> of(Synopsis synopsis) {
        List<String> lines = new ArrayList<>(wrapped(synopsis.headline()));
        for (Listing listing : synopsis.listings()) {
            lines.add("");
            if (listing.title().equals(DelayListings.FINDINGS)) {
                addFindings(listing, synopsis.limits(), lines);
            } else {
                lines.addAll(TextTable.linesOf(listing, COLUMNS));
            }
        }
        return lines;
    }

    /** As many as fit whole, but some of the first in any case. */
    private static void addFindings(Listing findings, List<String> limits, List<String> lines) {
        int shown = 0;
        for (Listing.Row line : findings.lines()) {
            List<String> own = wrapped(shown + 1 + ". " + line.texts().get(1));
            int room = LINES - 2 - lines.size();
            if (own.size() > room && shown > 0) {
                break;
            }
            lines.addAll(own.subList(0, Math.min(room, own.size())));
            shown++;
        }
        if (findings.lines().isEmpty()) {
            lines.add(findings.note());
            limits.stream()
                    .flatMap(limit -> wrapped(limit).stream())
                    .limit(LINES - (long) lines.size())
                    .forEach(lines::add);
            return;
        }
        List<String> more = new ArrayList<>();
        if (findings.lines().size() > shown) {
            more.add(Words.count(findings.lines().size() - (long) shown, "more finding"));
        }
        if (!limits.isEmpty()) {
            more.add(Words.count(limits.size(), "remark") + " on what the trace lacks");
        }
        if (!more.isEmpty()) {
            lines.addAll(List.of("", "'commglyph delays' has " + Words.list(more) + "."));
        }
    }

    private static List<String> wrapped(String text) {
        List<String> lines = new ArrayList<>();
        String rest = Words.printable(text);
        while (rest.length() > COLUMNS) {
            int space = rest.lastIndexOf(' ', COLUMNS);
            int cut = space > INDENT ? space : COLUMNS;
            lines.add(rest.substring(0, cut));
            rest = " ".repeat(INDENT) + rest.substring(cut).strip();
        }
        lines.add(rest);
        return lines;
    }
}
