/** Finds the code that a trace names on this computer. */
@NonNullByDefault
package org.commglyph.analysis.source;

import org.eclipse.jdt.annotation.NonNullByDefault;
