/** A trace's functions, and the time in each. */
@NonNullByDefault
package org.commglyph.analysis.functions;

import org.eclipse.jdt.annotation.NonNullByDefault;
