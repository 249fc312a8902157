/** A run's summary and its delays, in words and tables. */
@NonNullByDefault
package org.commglyph.report.text;

import org.eclipse.jdt.annotation.NonNullByDefault;
