import { createServer } from 'node:http';
import { createRunner } from 'svelte-rs/ssr';

const runner = createRunner({ root: import.meta.dirname, watch: true });

export const server = createServer(async (request, response) => {
	try {
		const name = new URL(request.url, 'http://localhost').searchParams.get('name') ?? 'world';
		const { head, body, css } = await runner.render('Page.svelte', { props: { name } });
		response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
		response.end(`<!doctype html><html><head>${head}<style>${css}</style></head><body>${body}</body></html>`);
	} catch (error) {
		console.error(error);
		response.writeHead(500, { 'content-type': 'text/plain' }).end('The page failed. See the terminal.');
	}
});

server.on('close', runner.close);
server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () =>
	console.log(`http://127.0.0.1:${server.address().port}`)
);
