/** Which ranks, calls and messages a user wants to see or find. */
@NonNullByDefault
package org.commglyph.analysis.filter;

import org.eclipse.jdt.annotation.NonNullByDefault;
