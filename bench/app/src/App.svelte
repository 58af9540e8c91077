<script>
	import { Dialog, Switch, Tabs } from 'bits-ui';
	import { Badge, Button, Card, Input, Table, TableBody, TableBodyCell, TableBodyRow } from 'flowbite-svelte';

	const orders = $state([{ id: 1, item: 'Lamp', paid: false }]);
	let item = $state('');
</script>

<Tabs.Root value="orders">
	<Tabs.List>
		<Tabs.Trigger value="orders">Orders <Badge>{orders.length}</Badge></Tabs.Trigger>
		<Tabs.Trigger value="new">New</Tabs.Trigger>
	</Tabs.List>
	<Tabs.Content value="orders">
		<Table>
			<TableBody>
				{#each orders as order (order.id)}
					<TableBodyRow>
						<TableBodyCell>{order.item}</TableBodyCell>
						<TableBodyCell>
							<Switch.Root bind:checked={order.paid}><Switch.Thumb /></Switch.Root>
						</TableBodyCell>
					</TableBodyRow>
				{/each}
			</TableBody>
		</Table>
	</Tabs.Content>
	<Tabs.Content value="new">
		<Dialog.Root>
			<Dialog.Trigger>Place an order</Dialog.Trigger>
			<Dialog.Content>
				<Card>
					<Input bind:value={item} />
					<Button onclick={() => orders.push({ id: orders.length + 1, item, paid: false })}>Order</Button>
				</Card>
			</Dialog.Content>
		</Dialog.Root>
	</Tabs.Content>
</Tabs.Root>
