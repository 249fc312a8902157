/** The CSV that pj_dump makes of a Paje trace, also after a trip through a spreadsheet or R. */
@NonNullByDefault
package org.commglyph.formats.pjdump;

import org.eclipse.jdt.annotation.NonNullByDefault;
