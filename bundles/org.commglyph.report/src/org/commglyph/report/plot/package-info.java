/** The statistics, each defined once as a table and a figure. */
@NonNullByDefault
package org.commglyph.report.plot;

import org.eclipse.jdt.annotation.NonNullByDefault;
