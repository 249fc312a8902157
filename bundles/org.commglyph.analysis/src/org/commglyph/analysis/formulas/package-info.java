/** The vocabulary of patterns: formulas that say who sends to whom. */
@NonNullByDefault
package org.commglyph.analysis.formulas;

import org.eclipse.jdt.annotation.NonNullByDefault;
