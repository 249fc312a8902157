package org.commglyph.trace.names;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the symbols of Fortran's procedures.
 *
 * @param isGnu whether the program has gfortran's symbols, so that "_mp_" is a part of a name and not Intel's mark
 * @param isInCapitals whether the tracer has put all its names in capitals
 */
public record FortranSymbols(boolean isGnu, boolean isInCapitals) {
    public static final Pattern GNU = Pattern.compile("__(?<scope>[a-z][\\w.]*)_MOD_(?<name>\\w+)");

    /** Those of gfortran, IBM, NAG, Cray, flang, and Intel's of an internal procedure. */
    private static final List<Pattern> MARKED = List.of(
            GNU,
            Pattern.compile("__(?<scope>[a-z]\\w*)_[NI]MOD_(?<name>\\w+)"),
            Pattern.compile("(?<scope>[a-z][a-z0-9_]*)_MP_(?<name>[a-z][a-z0-9_]*)"),
            Pattern.compile("(?<name>[a-z]\\w*)\\$(?<scope>[a-z]\\w*?)(\\$[a-z]\\w*)?_"),
            Pattern.compile("_Q(?:[MSF](?<scope>[a-z0-9_]*)){0,4}P(?<name>[a-z][a-z0-9_]*)"),
            Pattern.compile("(?:\\w*_mp_)?(?<scope>\\w+?)_{0,2}IP_(?<name>[a-z][a-z0-9_]*)_"));

    /** How tracers write a module's procedure, which only its file tells from C++. */
    private static final Pattern QUALIFIED = Pattern.compile("(?<scope>\\w+)(?:::|\\.)(?<name>[A-Za-z]\\w*?)_?");

    private static final Pattern EXTERNAL = Pattern.compile("([a-z][a-z0-9_]*?)_{1,2}");
    private static final String INTEL = "_mp_";

    /**
     * A procedure's name, and then that with its module; none if the symbol is not Fortran's.
     *
     * @param stem the name of its Fortran file, in lower case and with no extension; empty if the trace does not say
     */
    public List<String> namesOf(String symbol, String stem) {
        if (symbol.matches("MAIN__?|_QQmain")) {
            return List.of("MAIN");
        }
        for (Pattern form : MARKED) {
            Matcher marked = form.matcher(symbol);
            if (marked.matches()) {
                return namesOf(marked);
            }
        }
        String spelt =
                isInCapitals && !stem.isEmpty() && symbol.matches("[\\w:]+") ? symbol.toLowerCase(Locale.ROOT) : symbol;
        Matcher qualified = QUALIFIED.matcher(spelt);
        if (!stem.isEmpty() && qualified.matches()) {
            return namesOf(qualified);
        }
        Matcher external = EXTERNAL.matcher(spelt);
        return external.matches()
                ? inIntelsModule(external.group(1), stem)
                : spelt.equals(symbol) ? List.of() : List.of(spelt);
    }

    private static List<String> namesOf(Matcher symbol) {
        String name = symbol.group("name");
        String scope = symbol.group("scope");
        return scope == null || scope.isEmpty() ? List.of(name) : List.of(name, scope + "::" + name);
    }

    /** Of several marks, as in WRF's module_mp_wsm3_mp_wsm3, only the file tells which is one. */
    private List<String> inIntelsModule(String name, String stem) {
        int mark = name.startsWith(stem + INTEL)
                ? stem.length()
                : name.indexOf(INTEL) == name.lastIndexOf(INTEL) && !stem.contains(INTEL) ? name.indexOf(INTEL) : -1;
        String own = name.substring(mark < 0 ? 0 : mark + INTEL.length());
        return isGnu || mark < 0 || !own.matches("[a-z].*")
                ? List.of(name)
                : List.of(own, name.substring(0, mark) + "::" + own);
    }
}
