/** Guesses, from labels alone, which actions of different ranks are the same act of the program. */
@NonNullByDefault
package org.commglyph.trace.order;

import org.eclipse.jdt.annotation.NonNullByDefault;
