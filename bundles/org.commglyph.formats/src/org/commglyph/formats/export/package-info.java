/** Writes a trace, or a window of it, for other tools. */
@NonNullByDefault
package org.commglyph.formats.export;

import org.eclipse.jdt.annotation.NonNullByDefault;
