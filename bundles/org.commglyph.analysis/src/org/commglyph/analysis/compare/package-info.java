/** Several runs side by side: their functions, patterns and efficiencies. */
@NonNullByDefault
package org.commglyph.analysis.compare;

import org.eclipse.jdt.annotation.NonNullByDefault;
