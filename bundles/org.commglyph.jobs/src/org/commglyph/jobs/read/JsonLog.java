package org.commglyph.jobs.read;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/**
 * Jobs as JSON objects: in a list, in the list "jobs" of an object, or one after the other. One job at a time is in
 * memory.
 */
record JsonLog(Attributes attributes) implements LogLayout {
    private static final Pattern BEGINNING = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");
    private static final Pattern CONDOR = Pattern.compile("(?i)\"(" + Attributes.CONDOR_SIGNS + ")\"\\s*:");
    private static final Pattern QDATE_OR_ID =
            Pattern.compile("(?i)\"(QDate|ClusterId|JobStatus|RemoteWallClockTime)\"\\s*:");
    private static final Pattern SLURM = Pattern.compile(
            "\"(submission|allocation_nodes|derived_exit_code)\"\\s*:|\"jobs\"\\s*:\\s*\\[\\s*(]|\\{\\s*\"job_id\")");

    static Optional<LogLayout> in(String head) {
        if (!BEGINNING.matcher(head).lookingAt()) {
            return Optional.empty();
        }
        if (QDATE_OR_ID.matcher(head).find() && CONDOR.matcher(head).results().count() >= 2) {
            return Optional.of(new JsonLog(Attributes.CONDOR));
        }
        return SLURM.matcher(head).find() ? Optional.of(new JsonLog(SlurmAttributes.ALL)) : Optional.empty();
    }

    @Override
    public void read(Path file, LogBuilder builder, Progress progress) throws IOException {
        try (Input input = new Input(file)) {
            new Pass(String.valueOf(file.getFileName()), input, builder, progress).readAll();
        }
    }

    private final class Pass {
        private final String name;
        private final Input input;
        private final JsonReader in;
        private final LogBuilder builder;
        private final Progress progress;
        private final List<String> columns;
        private final Set<String> wanted = new HashSet<>(attributes.needed());
        private long count;

        Pass(String name, Input input, LogBuilder builder, Progress progress) throws IOException {
            this.name = name;
            this.input = input;
            this.builder = builder;
            this.progress = progress;
            in = new JsonReader(new InputStreamReader(Texts.inUtf8(input.stream()), StandardCharsets.UTF_8));
            // For several values in one file.
            in.setStrictness(Strictness.LENIENT);
            columns = attributes.announce(builder);
            columns.forEach(column -> wanted.add(column.split("\\.", 2)[0]));
        }

        private String position() {
            return name + ", job " + (count + 1);
        }

        void readAll() throws IOException {
            builder.flaws().follow(this::position);
            try {
                while (in.peek() != JsonToken.END_DOCUMENT) {
                    readJobs();
                }
                if (input.isCutShort()) {
                    builder.flaws().add(Flaws.CUT_SHORT);
                }
            } catch (EOFException e) {
                builder.flaws().add(Flaws.CUT_SHORT);
            } catch (MalformedJsonException | IllegalStateException e) {
                // Gson has no EOFException for an end inside a string.
                if (!String.valueOf(e.getMessage()).matches("(?s)Unterminated (string|escape).*")) {
                    throw new TraceException(
                            position(),
                            "not the JSON of a job"
                                    + in.toString().replaceFirst("(?s).*?( at line \\d+ column \\d+).*", "$1"));
                }
                builder.flaws().add(Flaws.CUT_SHORT);
            } catch (IllegalArgumentException e) {
                throw new TraceException(position(), String.valueOf(e.getMessage()));
            }
        }

        /** A job, a list of them, or an object that holds such a list. */
        private void readJobs() throws IOException {
            if (in.peek() == JsonToken.BEGIN_ARRAY) {
                for (in.beginArray(); in.hasNext(); ) {
                    readJobs();
                }
                in.endArray();
                return;
            }
            Map<String, String> job = new HashMap<>();
            boolean holdsJobs = false;
            for (in.beginObject(); in.hasNext(); ) {
                String member = in.nextName().toLowerCase(Locale.ROOT);
                if (member.equals("jobs") && in.peek() == JsonToken.BEGIN_ARRAY) {
                    holdsJobs = true;
                    readJobs();
                } else if (wanted.contains(member)) {
                    flatten(member, job);
                } else {
                    in.skipValue();
                }
            }
            in.endObject();
            if (!holdsJobs) {
                progress.at("Reading", input.done());
                builder.add(attributes.rowOf(job, columns));
                count++;
            }
        }

        /** Gson limits the depth. */
        private void flatten(String path, Map<String, String> job) throws IOException {
            switch (in.peek()) {
                case BEGIN_OBJECT -> {
                    for (in.beginObject(); in.hasNext(); ) {
                        flatten(path + "." + in.nextName().toLowerCase(Locale.ROOT), job);
                    }
                    in.endObject();
                }
                case BEGIN_ARRAY -> {
                    in.beginArray();
                    for (int at = 0; in.hasNext(); at++) {
                        flatten(path + "." + at, job);
                    }
                    in.endArray();
                }
                case BOOLEAN -> job.put(path, Boolean.toString(in.nextBoolean()));
                case NULL -> in.nextNull();
                default -> job.put(path, in.nextString());
            }
        }
    }
}
