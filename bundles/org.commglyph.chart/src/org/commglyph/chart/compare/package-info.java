/** A comparison as timelines, box plots and tables. */
@NonNullByDefault
package org.commglyph.chart.compare;

import org.eclipse.jdt.annotation.NonNullByDefault;
