package org.commglyph.analysis.source;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.SourceLine;

/** The lines of a file in C, C++, Fortran or Python, and where its functions are. Lines count from 1. */
final class SourceText {
    private static final long LARGEST = 8 << 20;
    /** A tracer may give a function's opening brace, which is at most this many lines below its name. */
    private static final int LONGEST_SIGNATURE = 12;

    private static final Pattern BRACES =
            Pattern.compile("//.*|/\\*[\\s\\S]*?\\*/|\"(?:\\\\.|[^\"\\\\\\n]){0,500}+\"|'\\\\?.'|[{}]");

    private final Path file;
    private final List<String> lines;
    private final boolean isFortran;
    private final boolean isPython;

    SourceText(Path file) {
        this.file = file;
        lines = read(file);
        isPython = file.toString().endsWith(".py");
        isFortran = file.toString().matches("(?i).*\\.f\\w{0,2}");
    }

    /** As UTF-8. A file that is too large or cannot be read has no lines. */
    static List<String> read(Path file) {
        try {
            byte[] bytes = Files.size(file) > LARGEST ? new byte[0] : Files.readAllBytes(file);
            return new String(bytes, StandardCharsets.UTF_8).lines().toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** The line of the call, or else the caller's name; empty if neither is there. */
    Optional<Passage> find(CallSite site) {
        String name = site.caller().identifier();
        SourceLine begin = site.caller().definition();
        // A method's class is named somewhere in the file that defines it.
        String owner = site.caller().name().replaceFirst("(?s).*?(\\w+)::" + name + "\\b.*|.*", "$1");
        Optional<Passage> caller =
                name.isEmpty() || !isFortran && lines.stream().noneMatch(line -> line.contains(owner))
                        ? Optional.empty()
                        : isPython
                                ? inPython(site.call().line() > 0 ? site.call().line() : begin.line(), name)
                                : near(begin.line(), name).or(() -> definition(name));
        int first = caller.map(Passage::line).orElse(begin.line());
        int last = begin.lastLine() > 0
                ? begin.lastLine()
                : caller.map(found -> endOf(found.line())).orElse(0);
        int call = site.call().line();
        boolean encloses = first > 0 && first <= last && (call == 0 || first <= call && call <= last);
        return call == 0 && first == 0
                ? Optional.empty()
                : Optional.of(new Passage(
                        file,
                        call > 0 ? call : first,
                        call > 0 ? "" : caller.map(Passage::name).orElse(""),
                        encloses ? first : 0,
                        encloses ? last : 0));
    }

    /** Many classes have a method of one name. It is the nearest above a line, or just below, after its decorators. */
    private Optional<Passage> inPython(int line, String name) {
        Pattern definition = Pattern.compile("^\\s*(?:async\\s+)?def\\s+(" + name + ")\\b");
        int from = IntStream.rangeClosed(Math.max(1, line), lines.size())
                .filter(at -> !lines.get(at - 1).strip().startsWith("@"))
                .findFirst()
                .orElse(lines.size());
        return first(
                definition,
                line == 0
                        ? IntStream.rangeClosed(1, lines.size())
                        : IntStream.iterate(from, at -> at > 0, at -> at - 1));
    }

    private Optional<Passage> near(int line, String name) {
        Pattern word = Pattern.compile("(?i)\\b(" + name + "_{0,2})\\b");
        return first(
                word,
                IntStream.iterate(
                        Math.min(line, lines.size()), at -> at > Math.max(0, line - LONGEST_SIGNATURE), at -> at - 1));
    }

    /**
     * In C a definition is unindented and is no declaration, or follows a type in a class; in Fortran it follows a
     * keyword.
     */
    private Optional<Passage> definition(String name) {
        return (isFortran
                        ? Stream.of("(?i)^(?!\\s*end|[c*!]\\s)[^!]*\\b(?:subroutine|function|program)\\s+(%s)\\b")
                        : Stream.of(
                                "^(?![\\s/*#!])(?:[^=(;]*[\\s*&:])?(%s)\\s*\\((?![^{]*;\\s*$)",
                                "^\\s+(?!return|else|new)\\w[\\w:<>, ]*[\\s*&:]+(%s)\\s*\\([^;]*\\)[\\w\\s]*(\\{|$)"))
                .flatMap(form -> first(
                        Pattern.compile(form.formatted(name)),
                        IntStream.rangeClosed(1, lines.size())
                                .filter(at -> isFortran || lines.get(at - 1).contains(name)))
                        .stream())
                .findFirst();
    }

    private Optional<Passage> first(Pattern pattern, IntStream candidates) {
        return candidates
                .boxed()
                .flatMap(at -> pattern.matcher(lines.get(at - 1))
                        .results()
                        .map(found -> new Passage(file, at, found.group(1), 0, 0)))
                .findFirst();
    }

    /** The last line of the function that begins on a line; 0 if it has no end. */
    private int endOf(int line) {
        if (isPython) {
            IntUnaryOperator indent = at -> lines.get(at - 1).length()
                    - lines.get(at - 1).stripLeading().length();
            return IntStream.rangeClosed(line + 1, lines.size())
                    .filter(at -> !lines.get(at - 1).matches("\\s*([#)].*)?"))
                    .takeWhile(at -> indent.applyAsInt(at) > indent.applyAsInt(line))
                    .max()
                    .orElse(line);
        }
        if (isFortran) {
            return IntStream.rangeClosed(line, lines.size())
                    .filter(at -> lines.get(at - 1).matches("(?i)\\s*end\\s*((subroutine|function|program)\\b.*|!.*)?"))
                    .findFirst()
                    .orElse(0);
        }
        String rest = String.join("\n", lines.subList(line - 1, lines.size()));
        Matcher token = BRACES.matcher(rest);
        for (int depth = 0; token.find(); ) {
            depth += token.group().equals("{") ? 1 : 0;
            if (token.group().equals("}") && --depth <= 0) {
                return line - 1 + (int) rest.substring(0, token.end()).lines().count();
            }
        }
        return 0;
    }
}
