/** What stands around the plot: axes and legends. */
@NonNullByDefault
package org.commglyph.chart.margin;

import org.eclipse.jdt.annotation.NonNullByDefault;
