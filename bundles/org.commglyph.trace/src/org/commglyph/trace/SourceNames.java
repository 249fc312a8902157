package org.commglyph.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.trace.names.FortranSymbols;
import org.commglyph.trace.names.Itanium;

/**
 * Gives a program's functions the names that they have in its source. That takes all of a trace's definitions: a
 * function's language may show only in the lines of its calls, and two that would share a name get longer ones.
 */
final class SourceNames {
    /** A symbol, and the suffixes that a compiler has given to a copy or a piece of it. */
    private static final Pattern CLONE = Pattern.compile("(.+?)((?:\\.(?:\\d+|constprop|isra|part|cold|lto_priv|llvm"
            + "|localalias|specialized|_omp_\\w+|omp_outlined\\w*|\\.omp_par)){0,16})");

    /** Such a copy is called in place of the original, and so is the same function. */
    private static final Pattern COPY = Pattern.compile("\\.(constprop|isra|localalias|specialized|llvm)(\\.\\d+)?");

    private static final Pattern FORTRAN_FILE = Pattern.compile("(?i)(.*)\\.(f|for|ftn|fpp|f\\d\\d|cuf)");
    private static final Pattern C_FILE = Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|c\\+\\+|cu|hh|hpp|hxx|py|rs)");

    /** By recorded name, the file in which the function is defined or makes calls. */
    private final Map<String, String> files = new HashMap<>();

    private final FortranSymbols fortran;

    private SourceNames(Definitions definitions) {
        List<Function> all = definitions.names().functions();
        all.forEach(function -> note(function, function.definition()));
        for (int path = 1; path < definitions.pathCount(); path++) {
            if (definitions.hasLine(path)) {
                CallSite site = definitions.callerOf(path);
                note(site.caller(), site.call());
            }
        }
        fortran = new FortranSymbols(
                all.stream()
                        .anyMatch(each ->
                                FortranSymbols.GNU.matcher(each.recordedName()).matches()),
                files.keySet().stream()
                        .filter(name -> name.matches("[\\w:]+") && !stemOf(name).isEmpty())
                        .allMatch(name -> name.equals(name.toUpperCase(Locale.ROOT))));
    }

    private void note(Function function, SourceLine line) {
        String file = line.fileName();
        if (function.isUseful()
                && !files.containsKey(function.recordedName())
                && (FORTRAN_FILE.matcher(file).matches() || C_FILE.matcher(file).matches())) {
            files.put(function.recordedName(), file);
        }
    }

    private String stemOf(String recordedName) {
        Matcher file = FORTRAN_FILE.matcher(files.getOrDefault(recordedName, ""));
        return file.matches() ? file.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** The functions, in the order of their ids. */
    static List<Function> of(Definitions definitions) {
        SourceNames names = new SourceNames(definitions);
        List<Function> all = definitions.names().functions();
        List<List<String>> choices = all.stream().map(names::choicesOf).toList();
        Map<String, Set<String>> claims = new HashMap<>();
        for (List<String> own : choices) {
            own.forEach(
                    name -> claims.computeIfAbsent(name, any -> new HashSet<>()).add(own.get(own.size() - 1)));
        }
        List<Function> named = new ArrayList<>();
        for (List<String> own : choices) {
            Function function = all.get(named.size());
            String name = own.stream()
                    .filter(each -> claims.getOrDefault(each, Set.of()).size() == 1)
                    .findFirst()
                    .orElse(own.get(own.size() - 1));
            named.add(new Function(name, function.recordedName(), function.role(), function.definition()));
        }
        return named;
    }

    /** Ever longer names. The last tells the function from all others. */
    private List<String> choicesOf(Function function) {
        Matcher clone = CLONE.matcher(function.name());
        if (!function.isUseful() || !function.name().equals(function.recordedName()) || !clone.matches()) {
            return List.of(function.name());
        }
        String symbol = clone.group(1);
        String suffix = COPY.matcher(clone.group(2)).replaceAll("");
        String stem = stemOf(function.name());
        // C reserves names such as gfortran's.
        boolean isC = stem.isEmpty()
                && files.containsKey(function.name())
                && !FortranSymbols.GNU.matcher(symbol).matches();
        List<String> names = Itanium.nameOf(symbol)
                .map(name -> List.of(name, name + " [" + symbol + "]"))
                .orElseGet(() -> isC ? List.of() : fortran.namesOf(symbol, stem));
        // A number alone may be any state's.
        if (names.isEmpty() && stem.isEmpty() && clone.group(2).matches("[.\\d]*")) {
            return List.of(function.name());
        }
        List<String> all = Stream.concat(names.stream(), Stream.of(symbol)).toList();
        // An outlined parallel region is never its function.
        Stream<String> bare = suffix.contains("omp") ? Stream.empty() : Stream.of(all.get(0));
        return Stream.concat(
                        Stream.concat(bare, all.stream().map(name -> name + suffix))
                                .filter(name -> meansTheSame(name, function)),
                        Stream.of(symbol + suffix))
                .toList();
    }

    /** A program's idle_ or mpi_barrier in a module must not get the name of a state or of MPI's call. */
    private static boolean meansTheSame(String name, Function function) {
        Function alone = Function.named(name, SourceLine.UNKNOWN);
        return !alone.isAnonymous() && FunctionGroup.of(alone) == FunctionGroup.of(function);
    }
}
