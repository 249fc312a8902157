/** Our formats as Trace Compass trace types, and the analysis module that reads them. */
@NonNullByDefault
package org.commglyph.tmf;

import org.eclipse.jdt.annotation.NonNullByDefault;
