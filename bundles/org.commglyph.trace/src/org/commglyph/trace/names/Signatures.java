package org.commglyph.trace.names;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shortens a C++ function as tracers and c++filt spell it out. */
public final class Signatures {
    private static final Pattern SIGNATURE = Pattern.compile("[\\w>\\]][(<]|\\boperator\\W.*\\(|\\)::");

    private static final Pattern OPERATOR = Pattern.compile(
            "operator(\\(\\)|\\[]|<=>|<<=?|<=?|[-+*/%^&|~!=>,]+| (new|delete)\\b(\\[])?| [^(]+)( (?=<))?");

    private static final Pattern WORD = Pattern.compile("[\\w$.~]+|\\{unnamed type#\\d+}|\\{lambda|#\\d+}");
    private static final Pattern NESTED = Pattern.compile("( const| volatile| &&?)*+(?=::|#)");

    private Signatures() {}

    /** "ns::Grid::solve" of "void ns::Grid<3>::solve(int) const". Any other text stays as it is. */
    public static String shorten(String signature) {
        if (!SIGNATURE.matcher(signature).find()) {
            return signature;
        }
        String text = signature.replace("(anonymous namespace)::", "");
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            int word = endOf(OPERATOR, text, at);
            word = word > at ? word : text.startsWith("::", at) ? at + 2 : endOf(WORD, text, at);
            char next = text.charAt(at);
            if (word > at) {
                name.append(text.substring(at, word).stripTrailing());
                at = word;
            } else if (next == ' ' || next == '*' || next == '&') {
                // So far it was the return type.
                name.setLength(0);
                at++;
            } else {
                at = endOfBrackets(text, at);
                if (at < 0) {
                    return signature;
                }
                if (next == '(' && name.length() > 0) {
                    at = endOf(NESTED, text, at);
                    if (at < 0) {
                        break;
                    }
                }
            }
        }
        return name.length() == 0 ? signature : name.toString();
    }

    private static int endOf(Pattern pattern, String text, int at) {
        Matcher match = pattern.matcher(text).region(at, text.length());
        return match.lookingAt() ? match.end() : -1;
    }

    /** -1 if none open there, or they never close. Within parentheses an angle may be an operator. */
    private static int endOfBrackets(String text, int from) {
        int round = 0;
        int angles = 0;
        for (int at = from; at < text.length(); at++) {
            char next = text.charAt(at);
            round += next == '(' || next == '[' ? 1 : next == ')' || next == ']' ? -1 : 0;
            angles += round > 0 ? 0 : next == '<' ? 1 : next == '>' ? -1 : 0;
            if (round <= 0 && angles <= 0) {
                return at > from ? at + 1 : -1;
            }
        }
        return -1;
    }
}
