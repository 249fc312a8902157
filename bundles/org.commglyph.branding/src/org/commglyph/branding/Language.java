package org.commglyph.branding;

import java.util.regex.Pattern;

/** The languages that our product colours. Each knows only comments, literals, directives and keywords. */
enum Language {
    C(
            "//.*|/\\*[\\s\\S]*?(?:\\*/|\\z)",
            Language.QUOTED + "|'\\\\?[^'\\n]{1,4}'",
            "^[ \\t]*#[ \\t]*\\w+",
            "auto bool break case catch char class const constexpr continue default delete do"
                    + " double else enum extern false float for goto if inline int long"
                    + " namespace new nullptr operator override private protected public register"
                    + " restrict return short signed sizeof static struct switch template this"
                    + " throw true try typedef typename union unsigned using virtual void volatile while"),
    FORTRAN("!.*", Language.FORTRAN_TEXT, "^#\\w+", Language.FORTRAN_WORDS),
    PYTHON(
            "#.*",
            Language.PYTHON_TEXT + "|" + Language.PYTHON_TEXT.replace('"', '\''),
            "^[ \\t]*@[\\w.]+",
            "False None True and as assert async await break class continue def del elif else except"
                    + " finally for from global if import in is lambda nonlocal not or pass raise return try while"
                    + " with yield"),
    /** Its first column marks a comment. */
    FIXED_FORTRAN("!.*|^[cC*].*", Language.FORTRAN_TEXT, "^#\\w+", Language.FORTRAN_WORDS);

    /** What a stretch of text is. The order is that of the groups in the expression. */
    enum Role {
        COMMENT,
        LITERAL,
        KEYWORD
    }

    private static final String QUOTED = "\"(?:\\\\.|[^\"\\\\\\n]){0,500}+\"";
    private static final String PYTHON_TEXT = "\"{3}[\\s\\S]*?(?:\"{3}|\\z)|" + QUOTED;
    private static final String FORTRAN_TEXT = "\"[^\"\\n]*\"|'[^'\\n]*'";

    /** In any letter case. */
    private static final String FORTRAN_WORDS =
            "(?i)allocatable allocate call case character common complex contains continue cycle data"
                    + " deallocate dimension do double else elseif end"
                    + " enddo endif exit external function goto if implicit include integer intent"
                    + " interface logical module none parameter precision print program read"
                    + " real return save select stop subroutine then type use while write";

    final Pattern tokens;

    Language(String comment, String text, String directive, String keywords) {
        tokens = Pattern.compile("(?m)(" + comment + ")|(" + text + "|\\b\\d[\\w.]*)|(" + directive + "|\\b(?:"
                + keywords.replace(' ', '|') + ")\\b)");
    }
}
