package org.commglyph.jobs.read;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** How a job's named values become a row. Their names are in lower case; in JSON they are paths, as "time.start". */
interface Attributes {
    Dialect dialect();

    /** The columns that are read whatever the user names. */
    List<String> usual();

    /** The names that those need, or the first parts of their paths. */
    List<String> needed();

    /** {@code column} is in lower case. */
    String cell(Map<String, String> job, String column);

    /** Tells the builder of the columns, and returns them in lower case. */
    default List<String> announce(LogBuilder builder) {
        List<String> columns = Stream.concat(usual().stream(), builder.hints().columns().values().stream())
                .toList();
        builder.setColumns(columns, dialect());
        return columns.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    default List<String> rowOf(Map<String, String> job, List<String> columns) {
        return columns.stream().map(column -> cell(job, column)).toList();
    }
}
