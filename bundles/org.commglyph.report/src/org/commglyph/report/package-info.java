/** The HTML report of a run. */
@NonNullByDefault
package org.commglyph.report;

import org.eclipse.jdt.annotation.NonNullByDefault;
