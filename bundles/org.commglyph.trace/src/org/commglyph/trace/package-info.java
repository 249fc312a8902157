/** A trace as columns: calls, messages, and what each rank did in program order. Times are nanoseconds. */
@NonNullByDefault
package org.commglyph.trace;

import org.eclipse.jdt.annotation.NonNullByDefault;
