package org.commglyph.trace.names;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Reads a function's qualified name from a symbol of the Itanium C++ ABI, which all compilers but Microsoft's use. It
 * only skips types and template arguments, and so needs no table of substitutions.
 */
public final class Itanium {
    private static final int DEEPEST = 100;

    private static final Map<String, String> OPERATORS = pairs("""
            nw new;na new[];dl delete;da delete[];ps +;ng -;ad &;de *;co ~;pl +;mi -;ml *;dv /;rm %;an &;or |;eo ^
            aS =;pL +=;mI -=;mL *=;dV /=;rM %=;aN &=;oR |=;eO ^=;ls <<;rs >>;lS <<=;rS >>=;eq ==;ne !=;lt <;gt >
            le <=;ge >=;ss <=>;nt !;aa &&;oo ||;pp ++;mm --;pm ->*;pt ->;cl ();ix [];cm ,""");

    private static final Map<String, String> STANDARD = pairs("""
            St std;Sa std::allocator;Sb std::basic_string;Ss std::basic_string;Si std::basic_istream
            So std::basic_ostream;Sd std::basic_iostream""");

    /** The symbol is no function's, is spoiled, or has a rare form. */
    private static final class Unreadable extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final String symbol;
    private int at = "_Z".length();
    private int depth;

    /** How many types and template arguments are open. No name within one is shown. */
    private int skipping;

    private Itanium(String symbol) {
        this.symbol = symbol;
    }

    /** "miniFE::exchange_externals", as {@link Signatures#shorten} would give it. */
    public static Optional<String> nameOf(String symbol) {
        try {
            return symbol.startsWith("_Z") ? Optional.of(new Itanium(symbol).name()) : Optional.empty();
        } catch (Unreadable e) {
            return Optional.empty();
        }
    }

    private static Map<String, String> pairs(String text) {
        Map<String, String> pairs = new HashMap<>();
        for (String pair : text.split("[;\n]")) {
            pairs.put(pair.substring(0, 2), pair.substring(3));
        }
        return pairs;
    }

    private char next() {
        return at < symbol.length() ? symbol.charAt(at) : '\0';
    }

    private String nextTwo() {
        return symbol.substring(at, Math.min(symbol.length(), at + 2));
    }

    private boolean isAt(String letters) {
        return letters.indexOf(next()) >= 0;
    }

    private boolean isAtDigit() {
        return isAt("0123456789");
    }

    private boolean take(String code) {
        boolean is = symbol.startsWith(code, at);
        at += is ? code.length() : 0;
        return is;
    }

    private static void require(boolean condition) throws Unreadable {
        if (!condition) {
            throw new Unreadable();
        }
    }

    private void skipPast(char end) throws Unreadable {
        int found = symbol.indexOf(end, at);
        require(found >= 0);
        at = found + 1;
    }

    /** -1 if there is none. */
    private int number() throws Unreadable {
        int from = at;
        while (isAtDigit()) {
            require(++at - from < 9);
        }
        return at == from ? -1 : Integer.parseInt(symbol, from, at, 10);
    }

    private static String join(String scope, String name) {
        return scope.isEmpty() || name.isEmpty() ? scope + name : scope + "::" + name;
    }

    private String name() throws Unreadable {
        require(++depth < DEEPEST);
        String name = "";
        if (take("Z")) {
            name = name();
            typesToEnd();
            name = join(name, name());
            if (take("__")) {
                skipPast('_');
            } else if (take("_")) {
                number();
            }
        } else if (take("N")) {
            while (isAt("rVKRO")) {
                at++;
            }
            while (!take("E")) {
                name = join(name, component(name));
                take("M");
            }
        } else {
            name = take("St") ? "std" : "";
            name = join(name, component(name));
        }
        depth--;
        require(skipping > 0 || !name.isEmpty());
        return name;
    }

    /** Empty for an anonymous namespace. */
    private String component(String scope) throws Unreadable {
        take("L");
        String code = nextTwo();
        String name = "";
        if (isAtDigit()) {
            name = identifier().replaceFirst("^_GLOBAL__N.*", "");
        } else if (STANDARD.containsKey(code) && take(code)) {
            name = STANDARD.getOrDefault(code, "");
        } else if (OPERATORS.containsKey(code) && take(code)) {
            name = "operator" + OPERATORS.getOrDefault(code, "").replaceFirst("^(?=\\w)", " ");
        } else if (code.matches("C[1-5]|D[0-5]") && take(code)) {
            name = (code.startsWith("D") ? "~" : "") + scope.replaceFirst(".*::", "");
        } else if (take("Ul") || take("Ut")) {
            if (code.equals("Ul")) {
                typesToEnd();
            }
            name = (code.equals("Ul") ? "{lambda#" : "{unnamed type#") + (number() + 2) + "}";
            require(take("_"));
        } else {
            require(skipping > 0 && isAt("ST"));
            skipPast('_');
        }
        while (take("B")) {
            identifier();
        }
        arguments();
        return name;
    }

    private String identifier() throws Unreadable {
        int length = number();
        require(length > 0 && length <= symbol.length() - at);
        at += length;
        return symbol.substring(at - length, at);
    }

    private void arguments() throws Unreadable {
        if (take("I")) {
            typesToEnd();
        }
    }

    private void typesToEnd() throws Unreadable {
        while (!take("E")) {
            type();
        }
    }

    /** Or a template argument. A qualifier or a pointer counts as a type of its own, since only the end matters. */
    private void type() throws Unreadable {
        require(++depth < DEEPEST);
        skipping++;
        if (isAt("NZST") || isAtDigit()) {
            name();
        } else if (take("F") || take("J") || take("I")) {
            typesToEnd();
        } else if (take("X") || take("Dt") || take("DT")) {
            expression();
            require(take("E"));
        } else if (take("L_Z")) {
            name();
            typesToEnd();
        } else if (take("L")) {
            literal();
        } else if (take("A") || take("Dv") || take("DF")) {
            if (number() < 0 && next() != '_') {
                expression();
            }
            require(take("_"));
        } else {
            take("D");
            require(Character.isLowerCase(next()) || isAt("PROKVCGMY"));
            at++;
        }
        skipping--;
        depth--;
    }

    private void literal() throws Unreadable {
        while (isAt("PK")) {
            at++;
        }
        type();
        skipPast('E');
    }

    /** Those that conditions such as enable_if have. */
    private void expression() throws Unreadable {
        require(++depth < DEEPEST);
        String code = nextTwo();
        if (isAt("LT") || isAtDigit()) {
            type();
        } else if (take("fp")) {
            skipPast('_');
        } else if (take("sr")) {
            boolean isListed = isAtDigit();
            type();
            while (isAtDigit()) {
                component("");
                if (!isListed) {
                    break;
                }
            }
            if (isListed && nextTwo().matches("E\\d") && take("E")) {
                component("");
            }
        } else if (take("cl")) {
            while (!take("E")) {
                expression();
            }
        } else if (take("st")) {
            type();
        } else {
            boolean isUnary = code.matches("nt|ng|ad|de|co|ps|sp|sz|sZ");
            require((isUnary || OPERATORS.containsKey(code) || code.equals("dt")) && take(code));
            expression();
            if (!isUnary) {
                expression();
            }
        }
        depth--;
    }
}
