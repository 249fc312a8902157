/** Blocks between two axes. */
@NonNullByDefault
package org.commglyph.display.figure;

import org.eclipse.jdt.annotation.NonNullByDefault;
