/** Compilers' symbols, read as the names that they have in the source. */
@NonNullByDefault
package org.commglyph.trace.names;

import org.eclipse.jdt.annotation.NonNullByDefault;
