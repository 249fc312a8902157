/** Files, archives and lines of text, for the readers of every format. */
@NonNullByDefault
package org.commglyph.formats.io;

import org.eclipse.jdt.annotation.NonNullByDefault;
