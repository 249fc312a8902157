/** Recognises a trace by its content, reads it, and keeps its store. */
@NonNullByDefault
package org.commglyph.formats;

import org.eclipse.jdt.annotation.NonNullByDefault;
