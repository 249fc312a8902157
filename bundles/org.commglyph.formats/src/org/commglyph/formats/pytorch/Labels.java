package org.commglyph.formats.pytorch;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;

/** What the names of a job's slices and frames mean. Each is worked out once. Any thread may use it. */
final class Labels {
    static final String STEP = "ProfilerStep";

    private static final Pattern FRAME = Pattern.compile("(.*)\\((\\d{1,9})\\): (.*)");
    private static final Pattern LINE = Pattern.compile("(.*):(\\d{1,9})");
    /** The files of PyTorch and of Python itself. Profiles cut off the folder from which a file was imported. */
    private static final Pattern LIBRARY = Pattern.compile("(.*/)?(torch/.*|multiprocessing/\\w+\\.py"
            + "|(contextlib|functools|runpy|threading|typing_extensions)\\.py)"
            + "|(?!.*-packages/)(.*/)?python3[.\\d]*/.*|<.*");

    private static final Pattern NCCL = Pattern.compile("(void )?(nccl|rccl|msccl)\\w*Kernel.*");

    /** What a slice is. */
    enum Sort {
        /** Of the program's own Python. */
        FRAME,
        /** An annotation, a frame of a library, or an operator that only calls others. The thread may wait there. */
        WRAPPER,
        /** It computes, or does something else than wait for ranks. */
        WORK,
        STEP,
        /** An operator of c10d. */
        OPERATOR,
        /** Its record_param_comms. */
        RECORD,
        /** The annotation of NCCL's, and of gloo's. */
        NCCL,
        GLOO,
        /** A call of CUDA's, which may launch a kernel. */
        RUNTIME,
        KERNEL,
        NCCL_KERNEL;

        boolean communicates() {
            return this == OPERATOR || this == RECORD || this == NCCL || this == GLOO || this == NCCL_KERNEL;
        }
    }

    /** @param hints see {@link Hint} */
    record Label(int id, Sort sort, Function function, Optional<Primitive> primitive, int hints) {}

    /** A frame of a dump, with no site if it is a library's. */
    record Frame(Optional<CallSite> site, int hints) {}

    private final Map<String, Map<String, Label>> byCategory = new ConcurrentHashMap<>();
    private final Map<List<Object>, Frame> frames = new ConcurrentHashMap<>();
    private final Map<String, Integer> lineIds = new ConcurrentHashMap<>();
    private final Interned<SourceLine> lines = new Interned<>(SourceLine.UNKNOWN);
    /** It is replaced as it grows, so that reading needs no lock. */
    private volatile Label[] all = {};

    private int count;

    Label get(int id) {
        return all[id];
    }

    /** Empty for a category that has no calls, such as the copies of annotations on streams. */
    Optional<Label> of(String category, String recorded) {
        boolean isDevice =
                switch (category) {
                    case "kernel", "Kernel", "gpu_memcpy", "gpu_memset", "Memcpy", "Memset" -> true;
                    default -> false;
                };
        boolean isHost =
                switch (category) {
                    case "cpu_op",
                            "Operator",
                            "user_annotation",
                            "python_function",
                            "cuda_runtime",
                            "cuda_driver",
                            "Runtime" -> true;
                    default -> false;
                };
        if (!isDevice && !isHost) {
            return Optional.empty();
        }
        // A method's name has its object's address, and a step's its number.
        int own = recorded.startsWith("<built-in method")
                ? recorded.indexOf(" of ")
                : recorded.startsWith(STEP + "#") ? STEP.length() : -1;
        Map<String, Label> known = byCategory.computeIfAbsent(category, any -> new ConcurrentHashMap<>());
        return Optional.of(known.computeIfAbsent(
                own < 0 ? recorded : recorded.substring(0, own),
                name -> add(category, isDevice, Texts.shortened(name))));
    }

    private synchronized Label add(String category, boolean isDevice, String name) {
        Sort sort = isDevice ? NCCL.matcher(name).matches() ? Sort.NCCL_KERNEL : Sort.KERNEL : sortOf(category, name);
        Matcher frame = FRAME.matcher(name);
        Function function;
        if (category.equals("python_function") && frame.matches()) {
            sort = isLibrary(frame.group(1)) ? Sort.WRAPPER : Sort.FRAME;
            function = new Function(
                    frame.group(3),
                    frame.group(3),
                    Role.USER,
                    new SourceLine(frame.group(1), Integer.parseInt(frame.group(2))));
        } else {
            String plain = name.replaceFirst("^<built-in \\w+ ([^>]*)>?", "$1");
            function = Function.of(
                    plain, sort.communicates() || plain.matches("wait|\\w+Synchronize") ? Role.RUNTIME : Role.USER);
        }
        Label label = new Label(
                count,
                sort,
                function,
                sort.communicates() ? Primitive.of(name.replaceFirst("\\(.*", "")) : Optional.empty(),
                Hint.in(name));
        Label[] grown = count < all.length ? all : Arrays.copyOf(all, 2 * count + 1);
        grown[count++] = label;
        all = grown;
        return label;
    }

    private static Sort sortOf(String category, String name) {
        if (category.matches("cuda_.*|Runtime")) {
            return Sort.RUNTIME;
        }
        if (name.startsWith("c10d::") && Primitive.of(name).isPresent()) {
            return Sort.OPERATOR;
        }
        boolean works =
                name.startsWith("aten::") || name.startsWith("<built-in") && !name.matches(".* (wait|run_backward)>?");
        return name.equals(STEP)
                ? Sort.STEP
                : name.equals("record_param_comms")
                        ? Sort.RECORD
                        : name.startsWith("nccl:")
                                ? Sort.NCCL
                                : name.startsWith("gloo:") ? Sort.GLOO : works ? Sort.WORK : Sort.WRAPPER;
    }

    private static boolean isLibrary(String file) {
        return LIBRARY.matcher(file.replace('\\', '/')).matches();
    }

    /**
     * Of "train.py:12". A library's line has the id of no line, so that the nearest on any path is the program's own.
     */
    int lineOf(String place) {
        return lineIds.computeIfAbsent(place, any -> {
            Matcher line = LINE.matcher(Texts.shortened(place));
            return line.matches() && !isLibrary(line.group(1))
                    ? idOf(new SourceLine(line.group(1), Integer.parseInt(line.group(2))))
                    : Definitions.NONE;
        });
    }

    private synchronized int idOf(SourceLine line) {
        return lines.idOf(line);
    }

    /** Once all files are read. */
    SourceLine line(int id) {
        return lines.values().get(id);
    }

    Frame frameOf(String function, String file, int line) {
        return frames.computeIfAbsent(List.of(function, file, line), any -> {
            String name = Texts.shortened(function);
            String own = Texts.shortened(file);
            CallSite site = new CallSite(
                    new Function(name, name, Role.USER, new SourceLine(own, 0)),
                    new SourceLine(own, Math.max(0, line)));
            return new Frame(Optional.of(site).filter(known -> !isLibrary(own)), Hint.in(own + ": " + name));
        });
    }
}
