/** The analyses of a trace, run together. */
@NonNullByDefault
package org.commglyph.analysis;

import org.eclipse.jdt.annotation.NonNullByDefault;
