/** A comparison as timelines, box plots and tables. */
@NonNullByDefault
package org.commglyph.report.compare;

import org.eclipse.jdt.annotation.NonNullByDefault;
