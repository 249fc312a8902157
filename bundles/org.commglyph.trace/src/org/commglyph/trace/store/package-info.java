/** Primitive columns outside the heap, and the files that back them. */
@NonNullByDefault
package org.commglyph.trace.store;

import org.eclipse.jdt.annotation.NonNullByDefault;
