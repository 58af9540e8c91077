'use strict';

const ROW_HEIGHT = 26;
const LABEL_WIDTH = 190;
const MAX_BAR_WIDTH = 460;
const SERIES = [
	{ name: 'svelte-rs', color: '#d43106', offset: 0, height: 13 },
	{ name: 'rsvelte', color: '#8c959f', offset: 14, height: 6 }
];

/**
 * Returns an SVG bar chart of the speedup of each series in `rows`.
 * @param {{ name: string, speedups: Record<string, number | undefined> }[]} rows
 */
function drawChart(rows) {
	const maxSpeedup = Math.max(...rows.flatMap(({ speedups }) => SERIES.map(({ name }) => speedups[name] ?? 0)));
	const scale = MAX_BAR_WIDTH / maxSpeedup;
	const width = LABEL_WIDTH + MAX_BAR_WIDTH + 60;
	const height = (rows.length + 2) * ROW_HEIGHT;
	const legend = SERIES.map(({ name, color }) => `<tspan fill="${color}">■ ${name}</tspan>`).join(' ');
	const elements = rows.flatMap(({ name, speedups }, index) => {
		const top = (index + 1.5) * ROW_HEIGHT;
		const speedup = speedups['svelte-rs'] ?? 0;
		const bars = SERIES.map((series) => {
			const barWidth = Math.round((speedups[series.name] ?? 0) * scale);
			return `<rect x="${LABEL_WIDTH}" y="${top + series.offset}" width="${barWidth}" height="${series.height}" fill="${series.color}"/>`;
		});
		return [
			`<text x="${LABEL_WIDTH - 8}" y="${top + 13}" text-anchor="end">${name}</text>`,
			...bars,
			`<text x="${Math.round(LABEL_WIDTH + speedup * scale + 6)}" y="${top + 11}">${speedup.toFixed(1)}x</text>`
		];
	});
	return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="${LABEL_WIDTH}" y="22">Times the speed of the official compiler: ${legend}</text>
${elements.join('\n')}
</svg>
`;
}

module.exports = { drawChart };
