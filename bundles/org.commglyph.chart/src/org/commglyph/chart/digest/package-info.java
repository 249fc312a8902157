/** Makes the digest of a run. */
@NonNullByDefault
package org.commglyph.chart.digest;

import org.eclipse.jdt.annotation.NonNullByDefault;
